//! Playouts: fast simulations of the next round.

use std::array;

use super::evaluation;
use crate::games::naval_war::agents::{greedy, random};
use crate::games::naval_war::view::cells;
use crate::games::naval_war::{Action, Kind, Phase, Ship, TEAMS, View};
use crate::model::{Rng, Seat};

/// How a team plays in a playout.
#[derive(Clone, Copy)]
pub enum Policy {
    /// Keeps its fleet together and waits, since a ship that closes in is hit first.
    Defensive,
    Greedy,
    Random,
}

impl Policy {
    /// Plays the next ship of the team to act, and returns what it did.
    pub fn play(self, position: &mut View, rng: &mut Rng) -> Option<Action> {
        let ship = position.next_ship()?;
        let action = match self {
            Self::Defensive => defensive_order(position, ship, rng),
            Self::Greedy => greedy::order(position, ship, rng),
            Self::Random => random::order(position, ship, rng),
        }?;
        position.perform(ship.seat, action).ok()?;
        position.end_turn_if_done();
        Some(action)
    }
}

fn defensive_order(view: &View, ship: &Ship, rng: &mut Rng) -> Option<Action> {
    match (view.phase, ship.kind) {
        (Phase::Placing, Kind::Trawler) => greedy::order(view, ship, rng),
        (Phase::Placing, _) => {
            let free = view.placements(ship);
            let in_formation = free.nearest_to(cells(view.fleet(ship.seat))).choose(rng);
            in_formation.or_else(|| free.choose(rng)).map(Action::Place)
        }
        _ => greedy::in_place(view, ship).or(Some(Action::Repair(ship.id))),
    }
}

/// Simulates one round from `start`, and returns the score for `seat`. More rounds add as much
/// noise as information.
///
/// The view does not show how the enemies play, so each gets a random policy.
pub fn run(start: &View, seat: Seat, rng: &mut Rng) -> i64 {
    let policies: [_; TEAMS] = array::from_fn(|team| match rng.below(2) {
        _ if team == seat.index() => Policy::Defensive,
        0 => Policy::Greedy,
        _ => Policy::Random,
    });
    let horizon = (start.round.max(1).saturating_add(1), start.turn);
    let mut position = start.clone();
    while let Some(policy) = position.turn.and_then(|turn| policies.get(turn.index()))
        && (position.round, position.turn) < horizon
        && position.afloat().contains(seat)
        && policy.play(&mut position, rng).is_some()
    {}
    evaluation::evaluate(&position, seat) - evaluation::distance_penalty(start, seat)
}

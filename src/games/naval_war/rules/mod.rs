//! The rules are methods of [`View`], so that the referee, a client's check and an agent's search
//! all run the same code.

mod effects;
mod home_waters;
mod legality;
mod sampling;
#[cfg(test)]
mod tests;
mod turns;

use std::ops::RangeInclusive;

pub(super) use self::effects::REPAIR_HP;
pub(super) use self::home_waters::HomeWaters;
use self::legality::Refusal;
use super::{Action, Event, Options, Phase, Role, Ship, ShipId, TEAMS, View};
use crate::model::{
    Audience, Cell, Game, Illegal, Rng, Seat, Seats, SetupError, Standings, Step, Viewer,
};

/// A match of naval war.
#[derive(Clone, Debug)]
pub struct NavalWar {
    /// Nothing is hidden, so the position is what a spectator sees.
    pub(super) position: View,
    /// The teams that have lost their ships, earliest first.
    eliminated: Vec<Seat>,
}

impl NavalWar {
    fn end_turn(&self, step: &mut Step<Event>) {
        if self.position.is_stalemate() {
            let rounds = self.position.stalemate_rounds;
            step.tell(Audience::Everyone, Event::Stalemate { rounds });
        }
        step.end_turn();
    }
}

impl Game for NavalWar {
    const NAME: &'static str = "naval-war";
    const RULES: u32 = 1;
    const SECRETS: bool = false;

    type Options = Options;
    type Action = Action;
    type Event = Event;
    type View = View;

    fn seats() -> RangeInclusive<usize> {
        TEAMS..=TEAMS
    }

    fn new(options: &Options, _seats: usize, mut rng: Rng) -> Result<Self, SetupError> {
        options.check()?;
        let mut roles = [Role::Battalion; TEAMS];
        roles[rng.below(TEAMS)] = Role::Fishers;
        let homes = options.home_waters.then(|| home_waters::deal(options.size, &mut rng));
        Ok(Self { position: initial_view(options, roles, homes), eliminated: Vec::new() })
    }

    fn to_act(&self) -> Seats {
        self.position.turn.into_iter().collect()
    }

    fn apply(&mut self, seat: Seat, action: &Action) -> Result<Step<Event>, Illegal> {
        let was_afloat = self.position.afloat();
        let mut step = Step::default();
        step.tell(Audience::Everyone, self.position.perform(seat, *action)?);

        let afloat = self.position.afloat();
        if let Some(seat) = was_afloat.iter().find(|&seat| !afloat.contains(seat)) {
            self.eliminated.push(seat);
            step.tell(Audience::Everyone, Event::Eliminated { seat });
        }
        if self.position.end_turn_if_done() {
            self.end_turn(&mut step);
        }
        Ok(step)
    }

    fn retire(&mut self, seat: Seat) -> Step<Event> {
        let mut step = Step::default();
        if self.position.afloat().contains(seat) {
            self.eliminated.push(seat);
            step.tell(Audience::Everyone, Event::Scuttled { seat });
            if self.position.remove_team(seat) {
                self.end_turn(&mut step);
            }
        }
        step
    }

    fn eliminated(&self) -> Seats {
        self.eliminated.iter().copied().collect()
    }

    fn view(&self, viewer: Viewer) -> View {
        View { seat: viewer.seat(), ..self.position.clone() }
    }

    fn legal(view: &View) -> Vec<Action> {
        view.seat.map(|seat| view.legal(seat)).unwrap_or_default()
    }

    fn check(view: &View, action: &Action) -> Result<(), Illegal> {
        view.check(view.seat.ok_or(Refusal::Spectator)?, *action)?;
        Ok(())
    }

    fn score_range(&self) -> RangeInclusive<i64> {
        0..=self
            .position
            .ships
            .iter()
            .map(|ship| i64::from(self.position.stats(ship.kind).hp))
            .sum()
    }

    fn standings(&self) -> Option<Standings> {
        let place = |seat| {
            let elimination_order =
                self.eliminated.iter().position(|&eliminated| eliminated == seat).unwrap_or(TEAMS);
            (elimination_order, self.position.fleet(seat).map(|ship| i64::from(ship.hp)).sum())
        };
        (self.position.phase == Phase::Over)
            .then(|| Standings::by_merit(Seat::all(TEAMS).map(place)))
    }
}

fn initial_view(options: &Options, roles: [Role; TEAMS], homes: Option<[Cell; TEAMS]>) -> View {
    let mut view = View {
        size: options.size,
        round: 0,
        phase: Phase::Placing,
        ships: Vec::new(),
        seat: None,
        turn: Seat::all(TEAMS).next_back(),
        roles,
        kinds: options.kinds(),
        max_rounds: options.max_rounds,
        damaged_slows: options.damaged_slows,
        win_check: options.win_check,
        stalemate_rounds: options.stalemate_rounds,
        last_harm_round: 0,
        homes,
        nets_hold: options.nets_hold,
    };
    for (seat, role) in Seat::all(TEAMS).zip(roles) {
        for (id, kind) in ShipId::initial_ids(seat).zip(role.fleet()) {
            let hp = view.stats(kind).hp;
            view.ships.push(Ship { id, seat, kind, cell: None, hp, acted: false });
        }
    }
    view
}

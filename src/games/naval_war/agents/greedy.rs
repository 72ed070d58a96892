use std::cmp::Reverse;

use super::random;
use crate::games::naval_war::cell_set::CellSet;
use crate::games::naval_war::view::cells;
use crate::games::naval_war::{Action, Kind, NavalWar, Phase, Ship, View};
use crate::model::{Agent, Context, Rng};

/// Captures if it can, else attacks, else repairs a damaged ship, else closes in.
pub struct Greedy;

impl Agent<NavalWar> for Greedy {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        let waiting = view.turn.into_iter().flat_map(|seat| view.waiting(seat));
        let ship = match view.phase {
            Phase::Playing => {
                waiting.min_by_key(|ship| Reverse(best_stationary_action(view, ship).0))
            }
            Phase::Placing | Phase::Over => view.next_ship(),
        };
        ship.and_then(|ship| order(view, ship, context.rng())).unwrap_or(Action::End)
    }
}

/// The priority of a ship's action, from lowest to highest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    None,
    Repair,
    Attack(TargetScore),
    Capture,
}

/// Ranks targets by their attack per hit needed to sink them. Ties go to the one that sinks sooner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TargetScore {
    attack_per_hit: u64,
    hits: Reverse<u16>,
}

impl TargetScore {
    fn new(view: &View, ship: &Ship, target: &Ship) -> Self {
        let hits = target.hp.div_ceil(view.attack(ship).max(1)).max(1);
        // With 32 bits after the point, different ratios of 16-bit numbers stay different.
        let attack_per_hit = (u64::from(view.attack(target)) << 32) / u64::from(hits);
        Self { attack_per_hit, hits: Reverse(hits) }
    }
}

/// What `greedy` does with a waiting ship.
pub fn order(view: &View, ship: &Ship, rng: &mut Rng) -> Option<Action> {
    if view.phase == Phase::Placing {
        let over_submarines = view.placements(ship) & submarines_to_catch(view, ship);
        return over_submarines
            .choose(rng)
            .map(Action::Place)
            .or_else(|| random::order(view, ship, rng));
    }
    in_place(view, ship).or_else(|| {
        let nearest = view.destinations(ship).nearest_to(target_cells(view, ship)).choose(rng);
        Some(nearest.map_or(Action::Repair(ship.id), |cell| Action::Move(ship.id, cell)))
    })
}

/// The capture, attack or repair that `ship` would rather do than move.
pub fn in_place(view: &View, ship: &Ship) -> Option<Action> {
    best_stationary_action(view, ship).1
}

fn best_stationary_action(view: &View, ship: &Ship) -> (Priority, Option<Action>) {
    let scores = view.targets(ship).map(|target| (TargetScore::new(view, ship, target), target.id));
    if view.catch(ship).is_some() {
        (Priority::Capture, Some(Action::Fish(ship.id)))
    } else if let Some((score, target)) = scores.max() {
        (Priority::Attack(score), Some(Action::Attack(ship.id, target)))
    } else if view.is_damaged(ship) {
        (Priority::Repair, Some(Action::Repair(ship.id)))
    } else {
        (Priority::None, None)
    }
}

/// The cells of the enemies that `ship` moves toward.
fn target_cells(view: &View, ship: &Ship) -> CellSet {
    let submarines = submarines_to_catch(view, ship);
    if submarines.is_empty() { cells(view.enemies(ship.seat)) } else { submarines }
}

fn submarines_to_catch(view: &View, ship: &Ship) -> CellSet {
    let can_catch = |enemy: &&Ship| ship.kind == Kind::Trawler && enemy.kind == Kind::Submarine;
    cells(view.enemies(ship.seat).filter(can_catch))
}

//! Position evaluation.

use crate::games::naval_war::{Kind, Phase, Ship, Stats, View};
use crate::model::Seat;

/// The value of a certain win.
const WIN: i64 = 1_000_000;
const DRAW: i64 = WIN / 10;

/// The penalty per step between a ship and its nearest target, and how much it grows by the last
/// round.
const STEP_COST: i64 = 200;
const STEP_COST_GROWTH: i64 = 5000;
/// How much it grows by the round of a stalemate.
const STALEMATE_STEP_COST: i64 = 20_000;

/// A trawler's value as a percentage of a submarine's, with and without an enemy submarine to
/// catch.
const TRAWLER_PERCENT: i64 = 25;
const IDLE_TRAWLER_PERCENT: i64 = 5;
/// The percentage of its value that a ship keeps near 0 hit points, since it can be repaired.
const ZERO_HP_PERCENT: i64 = 35;

/// Roughly the chance that `seat` wins, out of [`WIN`]: its share of the value of all ships.
pub fn evaluate(view: &View, seat: Seat) -> i64 {
    let afloat = view.afloat();
    match view.phase {
        _ if !afloat.contains(seat) => 0,
        // Prefer earlier wins, or the agent could put off winning forever.
        Phase::Over if afloat.len() == 1 => WIN - i64::from(view.round),
        Phase::Over => DRAW,
        Phase::Placing | Phase::Playing => {
            let ship_value = |ship| ship_value(view, ship);
            let all: i64 = view.ships.iter().map(ship_value).sum();
            WIN * view.fleet(seat).map(ship_value).sum::<i64>() / all.max(1)
        }
    }
}

/// The penalty for staying away from the enemy. It grows as the round limit or a stalemate
/// approaches.
pub fn distance_penalty(view: &View, seat: Seat) -> i64 {
    let steps_to_target = |ship: &Ship| {
        let is_target = |enemy: &&Ship| ship.kind != Kind::Trawler || enemy.kind == Kind::Submarine;
        view.enemies(seat)
            .filter(is_target)
            .filter_map(|target| Some(target.cell?.distance(ship.cell?)))
            .min()
    };
    let steps: i64 = view.fleet(seat).filter_map(steps_to_target).map(i64::from).sum();
    let growth = STEP_COST_GROWTH * i64::from(view.round) / i64::from(view.max_rounds.max(1));
    let quiet_rounds = i64::from(view.round.saturating_sub(view.last_harm_round));
    let urgency = (STALEMATE_STEP_COST * quiet_rounds).checked_div(view.stalemate_rounds.into());
    steps * (STEP_COST + growth + urgency.unwrap_or(0))
}

fn ship_value(view: &View, ship: &Ship) -> i64 {
    let (stats, percent) = match ship.kind {
        Kind::Trawler if view.enemies(ship.seat).any(|enemy| enemy.kind == Kind::Submarine) => {
            (view.kinds.submarine, TRAWLER_PERCENT)
        }
        Kind::Trawler => (view.kinds.submarine, IDLE_TRAWLER_PERCENT),
        Kind::Destroyer | Kind::Submarine => {
            let stats = view.stats(ship.kind);
            let health = (100 - ZERO_HP_PERCENT) * i64::from(ship.hp.min(stats.hp));
            (stats, ZERO_HP_PERCENT + health / i64::from(stats.hp.max(1)))
        }
    };
    strength(stats) * percent / 100
}

/// The geometric mean of hit points and attack, scaled by 10.
fn strength(Stats { hp, attack, .. }: Stats) -> i64 {
    (100 * i64::from(hp) * i64::from(attack)).isqrt()
}

//! Compares guesses by the chance to survive both them and the move after.

use std::mem;

use smallvec::smallvec;

use super::{Position, twins};
use crate::games::minesweeper::solver::board::{Rule, Spot};
use crate::games::minesweeper::solver::count::Chances;
use crate::games::minesweeper::solver::{Budget, Mark};

/// A candidate is at least this safe, as a share of the safest.
const NEARLY_SAFEST: f64 = 0.85;
/// What it is worth on top of survival that a safe cell comes to light.
const PROGRESS: f64 = 0.05;
/// How much the second safest next guess counts beside the safest.
const FALLBACK: f64 = 0.2;
/// How much of a risk counts as none if a twin excuses it.
const EXCUSE: f64 = 0.9;
/// Chances that differ by less than this differ by rounding.
const ROUNDING: f64 = 1e-9;

struct Candidate {
    spot: Spot,
    risk: f64,
    /// The part of the risk that a twin excuses.
    excused: f64,
}

impl Candidate {
    fn safety(&self) -> f64 {
        1.0 - self.risk
    }

    /// The factor by which it gains from settling even chances.
    fn boost(&self) -> f64 {
        1.0 + EXCUSE * self.excused
    }

    /// Its worth without a look ahead.
    fn promise(&self) -> f64 {
        self.safety() * self.boost()
    }

    /// Whether its risk must be taken sooner or later.
    fn is_unavoidable(&self) -> bool {
        self.excused > self.risk * (1.0 - ROUNDING)
    }
}

/// The best of at most `most` candidates, as far as the budget goes.
pub fn best(position: &Position, most: usize, budget: &mut Budget) -> Option<Spot> {
    let mut candidates = Vec::new();
    for spot in distinct_spots(position) {
        let excused = twins::excused_risk(position, spot, budget)?;
        let candidate = Candidate { spot, risk: position.chances[spot], excused };
        if candidate.is_unavoidable() {
            return Some(spot);
        }
        candidates.push(candidate);
    }
    candidates.sort_by(|a, b| b.promise().total_cmp(&a.promise()));

    let (mut best, mut best_worth, mut least_promise) = (None, 0.0, 0.0);
    for candidate in candidates.iter().take(most) {
        if candidate.promise() < least_promise {
            break;
        }
        let Some(worth) = worth(position, candidate, best_worth, budget) else { break };
        if worth > best_worth {
            (best, best_worth) = (Some(candidate.spot), worth);
            least_promise = f64::max(least_promise, NEARLY_SAFEST * candidate.promise());
        }
    }
    best
}

/// The unknown spots, first those with the fewest neighbours that no number touches. Far from all
/// numbers, spots with as many neighbours are alike, and one stands for all.
fn distinct_spots(Position { board, census, .. }: &Position) -> Vec<Spot> {
    let mut is_touched = vec![false; board.size()];
    for spot in census.parts().flat_map(|part| part.component.spots()) {
        is_touched[spot] = true;
    }
    let (mut spots, mut has_stand_in) = (Vec::new(), [false; 9]);
    for spot in board.spots_with(Mark::Unknown) {
        let around = board.unknown_around(spot);
        let untouched = around.iter().filter(|&&other| !is_touched[other]).count();
        let is_far = !is_touched[spot] && untouched == around.len();
        if !(is_far && mem::replace(&mut has_stand_in[untouched], true)) {
            spots.push((untouched, spot));
        }
    }
    spots.sort_unstable();
    spots.into_iter().map(|(_, spot)| spot).collect()
}

/// The worth of a guess if that is above `floor`. It is 0 for a dead cell, which can show only one
/// number and so tells nothing.
fn worth(position: &Position, guess: &Candidate, floor: f64, budget: &mut Budget) -> Option<f64> {
    let Position { board, census, .. } = position;
    let around = board.unknown_around(guess.spot);
    let (mut worth, mut unseen) = (0.0, guess.safety());
    for mines in 0..=around.len() {
        if unseen < ROUNDING || (worth + unseen * (1.0 + PROGRESS)) * guess.boost() <= floor {
            break;
        }
        let rules = [
            Rule { spots: smallvec![guess.spot], mines: 0 },
            Rule { spots: around.clone(), mines },
        ];
        let after = census.assuming(&rules, budget)?;
        let chance = after.total().over(census.total());
        if chance > guess.safety() - ROUNDING {
            return Some(0.0);
        }
        if chance > 0.0 {
            worth += chance * outlook(&after.chances(), guess.spot);
            unseen -= chance;
        }
    }
    Some(worth * guess.boost())
}

/// The worth of the position after `revealed`.
fn outlook(chances: &Chances, revealed: Spot) -> f64 {
    let others = chances.groups.iter().filter(|(spots, _)| *spots != [revealed]);
    let (mut lowest, mut second) = (1.0, 1.0);
    for chance in others.map(|&(_, chance)| chance).chain(chances.free) {
        second = chance.clamp(lowest, second);
        lowest = chance.min(lowest);
    }
    match lowest {
        0.0 | 1.0 => 1.0 + PROGRESS,
        _ => 1.0 - lowest - FALLBACK * (second - lowest),
    }
}

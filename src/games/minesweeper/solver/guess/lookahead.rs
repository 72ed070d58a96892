//! Compares guesses by the chance to survive both them and the move after.

use std::mem;

use smallvec::smallvec;

use super::{Position, fifty_fifty};
use crate::games::minesweeper::solver::board::{Rule, Spot};
use crate::games::minesweeper::solver::count::Chances;
use crate::games::minesweeper::solver::{Budget, Mark};

/// A candidate must be at least this safe, relative to the safest.
const MIN_RELATIVE_SAFETY: f64 = 0.85;
/// The score bonus for a guess that proves another cell safe.
const PROGRESS_BONUS: f64 = 0.05;
/// The weight of the second safest next guess, relative to the safest.
const SECOND_GUESS_WEIGHT: f64 = 0.2;
/// The share of an unavoidable risk that is discounted.
const UNAVOIDABLE_RISK_WEIGHT: f64 = 0.9;
/// Smaller differences between chances are rounding errors.
const TOLERANCE: f64 = 1e-9;

struct Candidate {
    spot: Spot,
    risk: f64,
    /// The part of the risk that comes from a 50/50 which no number can resolve.
    unavoidable_risk: f64,
}

impl Candidate {
    fn safety(&self) -> f64 {
        1.0 - self.risk
    }

    /// The score multiplier for resolving a 50/50.
    fn boost(&self) -> f64 {
        1.0 + UNAVOIDABLE_RISK_WEIGHT * self.unavoidable_risk
    }

    /// Its score without lookahead.
    fn base_score(&self) -> f64 {
        self.safety() * self.boost()
    }

    /// Whether its risk must be taken sooner or later.
    fn is_unavoidable(&self) -> bool {
        self.unavoidable_risk > self.risk * (1.0 - TOLERANCE)
    }
}

/// The best of at most `max` candidates, as far as the budget goes.
pub fn best(position: &Position, max: usize, budget: &mut Budget) -> Option<Spot> {
    let mut candidates = Vec::new();
    for spot in distinct_spots(position) {
        let unavoidable_risk = fifty_fifty::unavoidable_risk(position, spot, budget)?;
        let candidate = Candidate { spot, risk: position.chances[spot], unavoidable_risk };
        if candidate.is_unavoidable() {
            return Some(spot);
        }
        candidates.push(candidate);
    }
    candidates.sort_by(|a, b| b.base_score().total_cmp(&a.base_score()));

    let (mut best, mut best_score, mut min_base_score) = (None, 0.0, 0.0);
    for candidate in candidates.iter().take(max) {
        if candidate.base_score() < min_base_score {
            break;
        }
        let Some(score) = score(position, candidate, best_score, budget) else { break };
        if score > best_score {
            (best, best_score) = (Some(candidate.spot), score);
            min_base_score = f64::max(min_base_score, MIN_RELATIVE_SAFETY * candidate.base_score());
        }
    }
    best
}

/// The unknown spots, starting with those that have the fewest neighbours which no number touches.
/// Far from all numbers, spots with the same neighbour count are equivalent, so only one is listed.
fn distinct_spots(Position { board, count, .. }: &Position) -> Vec<Spot> {
    let mut is_touched = vec![false; board.size()];
    for spot in count.parts().flat_map(|part| part.component.spots()) {
        is_touched[spot] = true;
    }
    let (mut spots, mut has_representative) = (Vec::new(), [false; 9]);
    for spot in board.spots_with(Mark::Unknown) {
        let around = board.unknown_around(spot);
        let untouched = around.iter().filter(|&&other| !is_touched[other]).count();
        let is_far = !is_touched[spot] && untouched == around.len();
        if !(is_far && mem::replace(&mut has_representative[untouched], true)) {
            spots.push((untouched, spot));
        }
    }
    spots.sort_unstable();
    spots.into_iter().map(|(_, spot)| spot).collect()
}

/// The score of a guess, if it is above `floor`. It is 0 for a dead cell, which can show only one
/// number and so gives no information.
fn score(position: &Position, guess: &Candidate, floor: f64, budget: &mut Budget) -> Option<f64> {
    let Position { board, count, .. } = position;
    let around = board.unknown_around(guess.spot);
    let (mut score, mut unseen) = (0.0, guess.safety());
    for mines in 0..=around.len() {
        if unseen < TOLERANCE || (score + unseen * (1.0 + PROGRESS_BONUS)) * guess.boost() <= floor
        {
            break;
        }
        let rules = [
            Rule { spots: smallvec![guess.spot], mines: 0 },
            Rule { spots: around.clone(), mines },
        ];
        let after = count.assuming(&rules, budget)?;
        let chance = after.total().divided_by(count.total());
        if chance > guess.safety() - TOLERANCE {
            return Some(0.0);
        }
        if chance > 0.0 {
            score += chance * position_score(&after.chances(), guess.spot);
            unseen -= chance;
        }
    }
    Some(score * guess.boost())
}

/// The score of the position after `revealed`.
fn position_score(chances: &Chances, revealed: Spot) -> f64 {
    let others = chances.groups.iter().filter(|(spots, _)| *spots != [revealed]);
    let (mut lowest, mut second) = (1.0, 1.0);
    for chance in others.map(|&(_, chance)| chance).chain(chances.free) {
        second = chance.clamp(lowest, second);
        lowest = chance.min(lowest);
    }
    match lowest {
        0.0 | 1.0 => 1.0 + PROGRESS_BONUS,
        _ => 1.0 - lowest - SECOND_GUESS_WEIGHT * (second - lowest),
    }
}

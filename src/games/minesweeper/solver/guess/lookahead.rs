//! Compares guesses by the chance to survive both them and the move after.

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
    safety: f64,
    /// The factor by which it gains from settling even chances.
    boost: f64,
}

/// The best of at most `most` candidates, as far as the budget goes.
pub fn best(position: &Position, most: usize, budget: &mut Budget) -> Option<Spot> {
    let Position { board, census, chances } = position;
    let mut bound = vec![false; board.size()];
    census.parts().flat_map(|part| part.component.spots()).for_each(|spot| bound[spot] = true);
    let mut candidates = Vec::new();
    let mut seen = [false; 9];
    for spot in board.spots_with(Mark::Unknown) {
        let around = board.unknown_around(spot);
        let free = around.iter().filter(|&&other| !bound[other]).count();
        if !bound[spot] && free == around.len() && std::mem::replace(&mut seen[free], true) {
            continue;
        }
        let excused = twins::excused_risk(position, spot, budget)?;
        if excused > chances[spot] * (1.0 - ROUNDING) {
            return Some(spot);
        }
        let boost = 1.0 + EXCUSE * excused;
        candidates.push((free, Candidate { spot, safety: 1.0 - chances[spot], boost }));
    }
    let promise = |candidate: &Candidate| candidate.safety * candidate.boost;
    candidates.sort_by(|a, b| promise(&b.1).total_cmp(&promise(&a.1)).then(a.0.cmp(&b.0)));

    let mut best = (0.0, None);
    let mut least = 0.0;
    for (_, candidate) in candidates.iter().take(most) {
        if promise(candidate) < least {
            break;
        }
        let Some(worth) = worth(position, candidate, best.0, budget) else { break };
        if worth > best.0 {
            best = (worth, Some(candidate.spot));
            least = f64::max(least, NEARLY_SAFEST * promise(candidate));
        }
    }
    best.1
}

/// The worth of a guess if that is above `floor`. It is 0 for a dead cell, which can show only one
/// number and so tells nothing.
fn worth(position: &Position, guess: &Candidate, floor: f64, budget: &mut Budget) -> Option<f64> {
    let Position { board, census, .. } = position;
    let around = board.unknown_around(guess.spot);
    let (mut worth, mut unseen) = (0.0, guess.safety);
    for mines in 0..=around.len() {
        if unseen < ROUNDING || (worth + unseen * (1.0 + PROGRESS)) * guess.boost <= floor {
            break;
        }
        let rules = [
            Rule { spots: smallvec![guess.spot], mines: 0 },
            Rule { spots: around.clone(), mines },
        ];
        let after = census.assuming(&rules, budget)?;
        let chance = after.total().over(census.total());
        if chance > guess.safety - ROUNDING {
            return Some(0.0);
        }
        if chance > 0.0 {
            worth += chance * outlook(&after.chances(), guess.spot);
            unseen -= chance;
        }
    }
    Some(worth * guess.boost)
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

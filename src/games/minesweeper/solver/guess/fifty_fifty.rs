//! Detects 50/50 guesses that no number can resolve.
//!
//! Two layouts are *twins* if they differ in a pair of neighbours, or in the diagonals of a square,
//! and every cell that could distinguish them has a mine. At most one of two twins can be won, so a
//! guess loses nothing by hitting a mine in a layout whose twin it survives.

use smallvec::smallvec;

use super::Position;
use crate::games::minesweeper::solver::board::{Rule, Spot, Spots};
use crate::games::minesweeper::solver::{Board, Budget, Mark};

/// Twins that take more unproven mines than this are too rare to matter.
const MAX_ASSUMED_MINES: usize = 2;

/// The chance that `spot` has a mine in a layout with a twin, in the likeliest shape.
pub fn unavoidable_risk(position: &Position, spot: Spot, budget: &mut Budget) -> Option<f64> {
    let Position { board, count, .. } = position;
    let [_, up, _, left, right, _, down, _] = board.around(spot);
    let pairs = [up, left, right, down].map(|other| (smallvec![spot], smallvec![other]));
    let squares = [(up, left), (up, right), (down, left), (down, right)]
        .map(|(a, b)| (smallvec![spot, a + b - spot], smallvec![a, b]));

    let mut risk = 0.0_f64;
    for (mined, clear) in pairs.into_iter().chain(squares) {
        if let Some(rules) = rules_for_twins(board, mined, clear) {
            risk = risk.max(count.assuming(&rules, budget)?.total().divided_by(count.total()));
        }
    }
    Some(risk)
}

/// The rules for layouts whose twin has the mines of `mined` in `clear`, if there can be any.
fn rules_for_twins(board: &Board, mut mined: Spots, clear: Spots) -> Option<[Rule; 2]> {
    let shape = || mined.iter().chain(&clear);
    if shape().any(|&spot| board[spot] != Mark::Unknown) {
        return None;
    }
    let seen_from = |witness, spots: &Spots| {
        spots.iter().filter(|&&spot| board.around(spot).contains(&witness)).count()
    };
    let mut assumed = Spots::new();
    for witness in shape().flat_map(|&spot| board.around(spot)) {
        if matches!(board[witness], Mark::Border | Mark::Mine)
            || shape().chain(&assumed).any(|&spot| spot == witness)
            || seen_from(witness, &mined) == seen_from(witness, &clear)
        {
            continue;
        }
        if board[witness] != Mark::Unknown || assumed.len() == MAX_ASSUMED_MINES {
            return None;
        }
        assumed.push(witness);
    }
    mined.extend(assumed);
    Some([Rule { mines: mined.len(), spots: mined }, Rule { mines: 0, spots: clear }])
}

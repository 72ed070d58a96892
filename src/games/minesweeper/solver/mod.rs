//! Plays Minesweeper from the revealed numbers alone.
//!
//! [`board`] makes the deductions that need only one number, [`count`] counts the mine layouts that
//! fit all the numbers, [`estimate`] is the fallback when that is too expensive, and [`guess`]
//! chooses a cell when none is safe. Work is bounded by a [`Budget`] of steps, and floats use only
//! the four basic operations, so the same clues give the same answer on every machine.

mod board;
mod budget;
mod clues;
mod count;
mod estimate;
mod guess;
mod odds;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Cell, Rng};
use board::{Board, Mark};
use budget::Budget;
pub use clues::Clues;
use count::LayoutCount;
pub use odds::Odds;

/// About a second, at most.
const DRAW_STEPS: usize = 100_000_000;

/// How much the solver searches before a guess.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// Search exhaustively when at most this many mine layouts remain. 0 turns the search off.
    pub endgame: u16,
    /// Maximum number of guesses to compare by looking one guess ahead. 0 picks the safest cell.
    pub lookahead: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self { endgame: 1000, lookahead: 32 }
    }
}

/// The hidden cells that can be deduced from one number at a time, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obvious {
    /// The cells that are proven safe.
    pub safe: Vec<Cell>,
    /// The cells that are proven mines.
    pub mines: Vec<Cell>,
}

/// Applies each number to its own neighbours until nothing more follows.
pub fn obvious(clues: &Clues) -> Obvious {
    let board = Board::deduce(clues);
    Obvious { safe: board.cells_with(Mark::Safe), mines: board.cells_with(Mark::Mine) }
}

/// The mines of a layout that fits the clues, with each such layout equally likely. None if there is
/// none, or they are too many to count.
pub fn draw_mines(clues: &Clues, rng: &mut Rng) -> Option<Vec<Cell>> {
    let board = Board::deduce(clues);
    let drawn = LayoutCount::of(&board, &mut Budget::new(DRAW_STEPS))?.draw(&board, rng)?;
    Some(board.spots_with(Mark::Mine).chain(drawn).map(|spot| board.cell(spot)).collect())
}

/// Some cells that are certainly safe, or else one guess. Empty only if nothing is hidden.
pub fn best_reveals(clues: &Clues, settings: &Settings) -> Vec<Cell> {
    let mut board = Board::deduce(clues);
    let safe = board.cells_with(Mark::Safe);
    if !safe.is_empty() {
        return safe;
    }

    let odds = Odds::on(&board);
    odds.mark_certainties(&mut board);
    let safe = board.cells_with(Mark::Safe);
    if !safe.is_empty() {
        return safe;
    }

    let guess = if odds.is_exact() { guess::best(&board, settings) } else { None };
    guess.map(|spot| board.cell(spot)).or_else(|| odds.safest()).into_iter().collect()
}

//! The chance of a mine in each hidden cell.

use super::count::LayoutCount;
use super::{Board, Budget, Clues, Mark, estimate};
use crate::model::{Cell, Extent};

/// The steps that an exact count may take.
const WORK: usize = 12_000_000;

/// The chance of a mine in each hidden cell, if all layouts that fit the clues are equally likely.
#[derive(Clone, Debug)]
pub struct Odds {
    extent: Extent,
    chances: Vec<Option<f64>>,
    exact: bool,
}

impl Odds {
    /// Counts the layouts, or makes an estimate if that takes too much work or none fits.
    pub fn of(clues: &Clues) -> Self {
        Self::on(&Board::deduce(clues))
    }

    /// Counts the layouts, unless that takes more than `work` steps or none fits.
    pub fn counted(clues: &Clues, work: usize) -> Option<Self> {
        Self::counted_on(&Board::deduce(clues), work)
    }

    /// `None` unless `cell` is hidden. It is 0 or 1 only where that is proven.
    pub fn chance(&self, cell: Cell) -> Option<f64> {
        self.extent.contains(cell).then(|| self.chances[self.extent.index(cell)])?
    }

    /// Whether the chances were counted rather than estimated.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub(super) fn on(board: &Board) -> Self {
        let estimated = || Self { exact: false, ..Self::with(board, &estimate::chances(board)) };
        Self::counted_on(board, WORK).unwrap_or_else(estimated)
    }

    fn counted_on(board: &Board, work: usize) -> Option<Self> {
        let count = LayoutCount::of(board, &mut Budget::new(work))?;
        Some(Self::with(board, &count.chances().by_spot(board)))
    }

    /// `unknown` has the chances of the unknown spots.
    fn with(board: &Board, unknown: &[f64]) -> Self {
        let chance = |spot| match board[spot] {
            Mark::Border | Mark::Number(_) => None,
            Mark::Safe => Some(0.0),
            Mark::Mine => Some(1.0),
            Mark::Unknown => Some(unknown[spot]),
        };
        let extent = board.extent();
        let chances = extent.cells().map(|cell| chance(board.spot(cell))).collect();
        Self { extent, chances, exact: true }
    }

    pub(super) fn mark_certainties(&self, board: &mut Board) {
        for (cell, chance) in self.hidden() {
            let spot = board.spot(cell);
            match chance {
                0.0 => board[spot] = Mark::Safe,
                1.0 => board[spot] = Mark::Mine,
                _ => {}
            }
        }
    }

    pub(super) fn safest(&self) -> Option<Cell> {
        self.hidden().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// Each hidden cell with its chance, row by row.
    pub fn hidden(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.extent.cells().zip(&self.chances).filter_map(|(cell, &chance)| Some((cell, chance?)))
    }
}

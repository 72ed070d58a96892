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

    /// `None` unless `cell` is hidden. It is 0 or 1 only where that is proven.
    pub fn chance(&self, cell: Cell) -> Option<f64> {
        self.extent.contains(cell).then(|| self.chances[self.extent.index(cell)])?
    }

    /// Whether the chances were counted rather than estimated.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub(super) fn on(board: &Board) -> Self {
        let count = LayoutCount::of(board, &mut Budget::new(WORK));
        let unknown = match &count {
            Some(count) => count.chances().by_spot(board),
            None => estimate::chances(board),
        };
        let chance = |spot| match board[spot] {
            Mark::Border | Mark::Number(_) => None,
            Mark::Safe => Some(0.0),
            Mark::Mine => Some(1.0),
            Mark::Unknown => Some(unknown[spot]),
        };
        let extent = board.extent();
        let chances = extent.cells().map(|cell| chance(board.spot(cell))).collect();
        Self { extent, chances, exact: count.is_some() }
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

    fn hidden(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.extent.cells().zip(&self.chances).filter_map(|(cell, &chance)| Some((cell, chance?)))
    }
}

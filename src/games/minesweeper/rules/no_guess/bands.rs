//! The layout of last resort, which needs no search.

use std::cmp::Reverse;

use super::Minefield;
use crate::model::{Cell, Extent};

/// Fills whole rows with mines, the farthest from `start` first.
///
/// With four rows or more and at most a quarter of the cells mined, the row of `start` and those
/// beside it stay free, so the first reveal opens every free row. It opens the rest of a partly
/// filled row too, unless that is one cell. Then the 3 under the row's mines, and the numbers after
/// it, prove that cell safe.
pub fn lay_out(extent: Extent, mines: usize, start: Cell) -> Minefield {
    let mut cells: Vec<_> = extent.cells().collect();
    cells.sort_by_key(|cell| Reverse(cell.row.abs_diff(start.row)));
    Minefield::with_mines(extent, cells.into_iter().take(mines))
}

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A square of a grid, counted from 0 at the top left.
///
/// It prints as `ROW,COL` and serializes as `[row, col]`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Cell {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub col: u8,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The Chebyshev distance to `other`: a diagonal step counts as one.
    pub fn distance(self, other: Self) -> u8 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

impl From<[u8; 2]> for Cell {
    fn from([row, col]: [u8; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for [u8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Extent {
    /// Its height.
    pub rows: u8,
    /// Its width.
    pub cols: u8,
}

impl Extent {
    /// A grid as wide as it is high.
    pub const fn square(side: u8) -> Self {
        Self { rows: side, cols: side }
    }

    /// How many cells it has.
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether `cell` is on the grid.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The position of `cell` in [`cells`](Self::cells).
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    /// The cell at this position in [`cells`](Self::cells).
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.cols as usize) as u8, (index % self.cols as usize) as u8)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The up to eight cells of the grid around `centre`, row by row.
    pub fn neighbours(self, centre: Cell) -> impl Iterator<Item = Cell> + Clone {
        let (rows, cols) = self.block(centre);
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
            .filter(move |&cell| cell != centre)
    }

    /// The rows and the columns of `centre` and its neighbours.
    pub(crate) fn block(self, centre: Cell) -> (Range<u8>, Range<u8>) {
        let around = |at: u8, end: u8| at.saturating_sub(1)..at.saturating_add(2).min(end);
        (around(centre.row, self.rows), around(centre.col, self.cols))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_stop_at_the_edge() {
        let grid = Extent { rows: 3, cols: 4 };
        let counts: Vec<_> = grid.cells().map(|cell| grid.neighbours(cell).count()).collect();
        assert_eq!(counts, [3, 5, 5, 3, 5, 8, 8, 5, 3, 5, 5, 3]);
    }

    #[test]
    fn indices_follow_the_rows() {
        let grid = Extent { rows: 3, cols: 4 };
        for (index, cell) in grid.cells().enumerate() {
            assert_eq!((grid.index(cell), grid.cell(index)), (index, cell));
        }
    }
}

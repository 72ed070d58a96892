//! The solver's input.

use std::iter;

use crate::model::Extent;

/// The revealed numbers of a board, and how many mines it has. They may contradict each other.
#[derive(Clone, Debug)]
pub struct Clues {
    pub(super) extent: Extent,
    pub(super) mines: usize,
    /// One for each cell.
    pub(super) numbers: Vec<Option<u8>>,
}

impl Clues {
    /// `numbers` go row by row, with `None` for a hidden cell. Missing cells count as hidden, and
    /// surplus ones are ignored.
    pub fn new(
        extent: Extent,
        mines: usize,
        numbers: impl IntoIterator<Item = Option<u8>>,
    ) -> Self {
        let numbers = numbers.into_iter().chain(iter::repeat(None)).take(extent.area()).collect();
        Self { extent, mines, numbers }
    }
}

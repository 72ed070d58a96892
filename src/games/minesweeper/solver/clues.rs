//! The solver's input.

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
        let mut numbers: Vec<_> = numbers.into_iter().take(extent.area()).collect();
        numbers.resize(extent.area(), None);
        Self { extent, mines, numbers }
    }
}

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Cell, Illegal};

/// A ship's position: a straight line of cells. It serializes as its two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "[Cell; 2]", into = "[Cell; 2]")]
pub struct Berth {
    first: Cell,
    last: Cell,
}

impl Berth {
    /// The berth between two ends, given in either order. They must share a row or a column.
    pub fn between(one: Cell, other: Cell) -> Result<Self, Illegal> {
        if one.row == other.row || one.col == other.col {
            Ok(Self { first: one.min(other), last: one.max(other) })
        } else {
            Err(Illegal::new("the ends of a ship must share a row or a column"))
        }
    }

    pub(super) fn across(first: Cell, length: u8) -> Self {
        Self { first, last: Cell::new(first.row, first.col + length - 1) }
    }

    pub(super) fn down(first: Cell, length: u8) -> Self {
        Self { first, last: Cell::new(first.row + length - 1, first.col) }
    }

    /// Its top or left end, then the other one.
    pub fn ends(self) -> [Cell; 2] {
        [self.first, self.last]
    }

    /// How many cells it covers.
    pub fn length(self) -> usize {
        usize::from(self.first.distance(self.last)) + 1
    }

    /// Its cells, from the top or the left.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { first, last } = self;
        let (down, across) = (u8::from(first.row < last.row), u8::from(first.col < last.col));
        (0..self.length()).map(move |step| {
            Cell::new(first.row + down * step as u8, first.col + across * step as u8)
        })
    }

    /// Whether it covers `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        self.overlaps(Self { first: cell, last: cell })
    }

    /// Whether the two have a cell in common.
    pub fn overlaps(self, other: Self) -> bool {
        // With `&`, since each comparison alone is unpredictable.
        let reaches = |a: Self, b: Self| (a.last.row >= b.first.row) & (a.last.col >= b.first.col);
        reaches(self, other) & reaches(other, self)
    }
}

impl TryFrom<[Cell; 2]> for Berth {
    type Error = Illegal;

    fn try_from([one, other]: [Cell; 2]) -> Result<Self, Illegal> {
        Self::between(one, other)
    }
}

impl From<Berth> for [Cell; 2] {
    fn from(berth: Berth) -> Self {
        berth.ends()
    }
}

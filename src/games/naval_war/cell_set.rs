use std::ops::{BitAnd, Sub};
use std::{array, iter};

use crate::model::{Cell, Rng};

const ROWS: usize = CellSet::SIDE as usize;

/// Cells of the largest sea, one bit each. A cell beyond that sea is never a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u16; ROWS]);

impl CellSet {
    pub const SIDE: u8 = u16::BITS as u8;

    /// Every cell of a sea with this many rows and columns.
    pub fn square(side: u8) -> Self {
        let row = !u16::MAX.unbounded_shl(side.into());
        Self(array::from_fn(|index| if index < side.into() { row } else { 0 }))
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0.get(usize::from(cell.row)).is_some_and(|row| row & bit(cell) != 0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// These cells and their neighbours.
    pub fn grown(self) -> Self {
        let mut wide = [0; ROWS + 2];
        wide[1..=ROWS].copy_from_slice(&self.0.map(|row| row << 1 | row | row >> 1));
        Self(array::from_fn(|row| wide[row] | wide[row + 1] | wide[row + 2]))
    }

    /// Those of these cells that are closest to any of `goals`; none if there is no goal.
    pub fn nearest_to(self, goals: Self) -> Self {
        iter::successors(Some(goals), |around| Some(around.grown()))
            .take(ROWS)
            .map(|around| self & around)
            .find(|nearest| !nearest.is_empty())
            .unwrap_or_default()
    }

    /// The cells, row by row.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        (0..Self::SIDE).zip(self.0).flat_map(|(row, mut rest)| {
            iter::from_fn(move || {
                let col = rest.trailing_zeros() as u8;
                rest &= rest.checked_sub(1)?;
                Some(Cell::new(row, col))
            })
        })
    }

    /// A uniform random cell, or `None` if the set is empty.
    pub fn choose(self, rng: &mut Rng) -> Option<Cell> {
        match self.0.iter().map(|row| row.count_ones() as usize).sum() {
            0 => None,
            count => self.iter().nth(rng.below(count)),
        }
    }
}

fn bit(cell: Cell) -> u16 {
    1_u16.unbounded_shl(cell.col.into())
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            if let Some(row) = set.0.get_mut(usize::from(cell.row)) {
                *row |= bit(cell);
            }
        }
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Extent;

    #[test]
    fn growing_adds_exactly_the_neighbours() {
        let sea = Extent::square(CellSet::SIDE);
        for cell in sea.cells() {
            let alone = CellSet::from_iter([cell]);
            assert!((alone.grown() - alone).iter().eq(sea.neighbours(cell)), "{cell}");
        }
    }

    #[test]
    fn a_square_has_the_cells_of_its_sea() {
        for side in 0..=CellSet::SIDE {
            assert!(CellSet::square(side).iter().eq(Extent::square(side).cells()), "{side}");
        }
    }

    #[test]
    fn the_nearest_cell_is_found_across_the_largest_sea() {
        let corner = CellSet::from_iter([Cell::new(0, 0)]);
        assert_eq!(corner.nearest_to(CellSet::from_iter([Cell::new(15, 15)])), corner);
    }

    #[test]
    fn cells_beyond_the_largest_sea_are_left_out() {
        assert!(CellSet::from_iter([Cell::new(16, 0), Cell::new(0, 255)]).is_empty());
    }
}

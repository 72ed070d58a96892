use std::ops::Range;
use std::{array, iter};

use crate::games::battleship::{Berth, MAX_SIZE};
use crate::model::Cell;

const ROWS: usize = MAX_SIZE as usize;

/// A set of cells: a word for each row, with a bit for each column.
type Bits = [u32; ROWS];

/// A set of grid cells, usually those on which a ship may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet(Bits);

impl CellSet {
    /// A whole grid.
    pub fn open(size: u8) -> Self {
        Self(array::from_fn(|row| if row < size.into() { (1 << size) - 1 } else { 0 }))
    }

    #[must_use]
    pub fn with(mut self, berth: Berth) -> Self {
        let (rows, columns) = span(berth);
        self.0[rows].iter_mut().for_each(|row| *row |= columns);
        self
    }

    #[must_use]
    pub fn without(mut self, berth: Berth) -> Self {
        let (rows, columns) = span(berth);
        self.0[rows].iter_mut().for_each(|row| *row &= !columns);
        self
    }

    pub fn contains(&self, berth: Berth) -> bool {
        let (rows, columns) = span(berth);
        self.0[rows].iter().all(|row| row & columns == columns)
    }

    /// Every berth of `length` that lies within this set.
    pub fn berths_of_length(&self, length: u8) -> BerthSet {
        let mut across = self.0;
        let mut down = if length > 1 { self.0 } else { [0; ROWS] };
        for step in 1..usize::from(length) {
            across.iter_mut().zip(&self.0).for_each(|(starts, row)| *starts &= row >> step);
            down.iter_mut().zip(&self.0[step..]).for_each(|(starts, row)| *starts &= row);
            down[ROWS - step] = 0;
        }
        let count = |bits: &Bits| bits.iter().map(|row| row.count_ones()).sum::<u32>() as usize;
        BerthSet { length, across, down, counts: [count(&across), count(&down)] }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut rows = [0; ROWS];
        cells.into_iter().for_each(|cell| rows[usize::from(cell.row)] |= 1 << cell.col);
        Self(rows)
    }
}

/// The rows of a berth, and the bits of its columns.
fn span(berth: Berth) -> (Range<usize>, u32) {
    let [first, last] = berth.ends();
    (first.row.into()..usize::from(last.row) + 1, (2 << last.col) - (1 << first.col))
}

/// The berths of one length in a [`CellSet`], stored as their start cells.
///
/// Journals depend on their order: horizontal ones row by row, then vertical ones.
#[derive(Clone, Debug)]
pub struct BerthSet {
    length: u8,
    across: Bits,
    down: Bits,
    /// The number of berths in `across` and in `down`.
    counts: [usize; 2],
}

impl BerthSet {
    pub fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn iter(&self) -> impl Iterator<Item = Berth> {
        self.rows()
            .flat_map(move |(at, starts)| columns(starts).map(move |col| self.berth(at, col)))
    }

    /// The same as `iter().nth(index)`, but it skips whole rows.
    pub fn get(&self, index: usize) -> Option<Berth> {
        let (first, rows, mut index) = match index.checked_sub(self.counts[0]) {
            None => (0, &self.across, index),
            Some(further) => (ROWS, &self.down, further),
        };
        for (at, &starts) in (first..).zip(rows) {
            match index.checked_sub(starts.count_ones() as usize) {
                Some(further) => index = further,
                None => return columns(starts).nth(index).map(|col| self.berth(at, col)),
            }
        }
        None
    }

    /// The cells that any of them covers.
    pub fn covered_cells(&self) -> CellSet {
        let mut rows = [0; ROWS];
        for step in 0..usize::from(self.length) {
            rows.iter_mut().zip(&self.across).for_each(|(row, starts)| *row |= starts << step);
            rows[step..].iter_mut().zip(&self.down).for_each(|(row, starts)| *row |= starts);
        }
        CellSet(rows)
    }

    /// An upper bound on how many ships fit at once: it lets horizontal and vertical ones cross.
    pub fn capacity(&self) -> usize {
        let length = usize::from(self.length);
        let mut ships = 0;
        for mut starts in self.across {
            while starts != 0 {
                ships += 1;
                starts &= u32::MAX << (starts.trailing_zeros() as usize + length);
            }
        }
        let mut down = self.down;
        for row in 0..ROWS {
            let starts = down[row];
            if starts != 0 {
                ships += starts.count_ones() as usize;
                down[row..row + length].iter_mut().for_each(|later| *later &= !starts);
            }
        }
        ships
    }

    /// The non-empty rows of `across` and then of `down`, indexed as one list.
    fn rows(&self) -> impl Iterator<Item = (usize, u32)> {
        self.across.iter().chain(&self.down).copied().enumerate().filter(|&(_, starts)| starts != 0)
    }

    fn berth(&self, at: usize, col: u8) -> Berth {
        match at.checked_sub(ROWS) {
            None => Berth::across(Cell::new(at as u8, col), self.length),
            Some(row) => Berth::down(Cell::new(row as u8, col), self.length),
        }
    }
}

fn columns(mut bits: u32) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

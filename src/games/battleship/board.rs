use schemars::JsonSchema;
use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

use super::{Berth, MAX_SIZE};
use crate::model::{Cell, Extent};

/// What a viewer knows of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Mark {
    /// `.`: not shot at, and either water or unknown.
    Unexplored = b'.',
    /// `S`: part of a ship, not shot at.
    Ship = b'S',
    /// `o`: a shot that found water.
    Miss = b'o',
    /// `x`: a shot that found a ship.
    Hit = b'x',
    /// `#`: part of a sunk ship.
    Sunk = b'#',
}

impl Mark {
    /// Whether the cell has been shot at.
    pub fn is_shot(self) -> bool {
        !matches!(self, Self::Unexplored | Self::Ship)
    }

    fn from_symbol(symbol: u8) -> Option<Self> {
        // A table, since a search would branch unpredictably.
        static MARKS: [Option<Mark>; 256] = {
            let mut marks = [None; 256];
            let mut rest: &[_] = &[Mark::Unexplored, Mark::Ship, Mark::Miss, Mark::Hit, Mark::Sunk];
            while let [mark, others @ ..] = rest {
                (marks[*mark as usize], rest) = (Some(*mark), others);
            }
            marks
        };
        MARKS[usize::from(symbol)]
    }
}

/// One fleet's square grid, as a viewer knows it. It serializes as a list of row strings.
#[derive(Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Board {
    size: u8,
    /// The symbol of each [`Mark`], row by row, so that rows are sent as they are stored. The
    /// default grid needs no allocation.
    symbols: SmallVec<[u8; 64]>,
}

impl Board {
    pub(super) fn new(size: u8) -> Self {
        let area = Extent::square(size).area();
        Self { size, symbols: SmallVec::from_elem(Mark::Unexplored as u8, area) }
    }

    /// Its rows and columns.
    pub fn extent(&self) -> Extent {
        Extent::square(self.size)
    }

    /// What is known of `cell`, unless it is off the grid.
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        let grid = self.extent();
        grid.contains(cell).then(|| self.symbols[grid.index(cell)]).and_then(Mark::from_symbol)
    }

    /// The cells that have `mark`, row by row.
    pub fn cells_with(&self, mark: Mark) -> impl Iterator<Item = Cell> + Clone {
        self.indices_with(mark).map(|index| self.extent().cell(index))
    }

    /// How many cells have `mark`.
    pub fn count(&self, mark: Mark) -> usize {
        // A narrow sum lets the compiler compare many cells at once.
        self.symbols.iter().map(|&symbol| u16::from(symbol == mark as u8)).sum::<u16>().into()
    }

    /// Says for each cell, row by row, whether it has `mark`.
    pub(super) fn write_plane<T: From<bool>>(&self, mark: Mark, plane: &mut [T]) {
        for (value, &symbol) in plane.iter_mut().zip(&self.symbols) {
            *value = (symbol == mark as u8).into();
        }
    }

    /// A faster `cells_with(mark).nth(n)`.
    pub(super) fn nth_with(&self, mark: Mark, n: usize) -> Option<Cell> {
        self.indices_with(mark).nth(n).map(|index| self.extent().cell(index))
    }

    pub(super) fn set(&mut self, cell: Cell, mark: Mark) {
        let index = self.extent().index(cell);
        self.symbols[index] = mark as u8;
    }

    pub(super) fn sink_ship(&mut self, berth: Berth) {
        for symbol in self.symbols_of(berth) {
            *symbol = Mark::Sunk as u8;
        }
    }

    /// Marks a ship's cells that have not been hit. It does not branch, since hits are unpredictable.
    pub(super) fn uncover_ship(&mut self, berth: Berth) {
        for symbol in self.symbols_of(berth) {
            let is_hidden = *symbol == Mark::Unexplored as u8;
            *symbol = std::hint::select_unpredictable(is_hidden, Mark::Ship as u8, *symbol);
        }
    }

    fn symbols_of(&mut self, berth: Berth) -> impl Iterator<Item = &mut u8> {
        let ([first, last], grid) = (berth.ends(), self.extent());
        let step = if first.row == last.row { 1 } else { self.size.into() };
        self.symbols[grid.index(first)..=grid.index(last)].iter_mut().step_by(step)
    }

    fn indices_with(&self, mark: Mark) -> impl Iterator<Item = usize> + Clone {
        let symbols = self.symbols.iter().enumerate();
        symbols.filter(move |&(_, &symbol)| symbol == mark as u8).map(|(index, _)| index)
    }
}

/// Copies the symbols as one slice; the derived `Clone` would copy them one by one.
impl Clone for Board {
    fn clone(&self) -> Self {
        Self { size: self.size, symbols: SmallVec::from_slice(&self.symbols) }
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let size = rows.len();
        if !(1..=MAX_SIZE.into()).contains(&size) || rows.iter().any(|row| row.len() != size) {
            return Err("a board is a square of 1 to 26 rows");
        }
        let symbols: SmallVec<_> = rows.iter().flat_map(|row| row.bytes()).collect();
        if symbols.iter().any(|&symbol| Mark::from_symbol(symbol).is_none()) {
            return Err("a board holds only `.`, `S`, `o`, `x` and `#`");
        }
        Ok(Self { size: size as u8, symbols })
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = str::from_utf8(&self.symbols).map_err(S::Error::custom)?;
        let size = usize::from(self.size);
        serializer.collect_seq((0..size).map(|row| &text[row * size..][..size]))
    }
}

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::SIDES;
use crate::model::{Cell, Extent};

/// What is known of one cell. It serializes as its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "char", into = "char")]
#[schemars(with = "char")]
#[non_exhaustive]
pub enum Tile {
    /// `#`: hidden, with no mark.
    Hidden,
    /// `F`: hidden, and marked with a flag.
    Flag,
    /// `?`: hidden, and marked with a question mark.
    Doubt,
    /// `0` to `8`: revealed, with this many mines around it.
    Number(u8),
    /// `!`: a mine that was revealed.
    Exploded,
    /// `*`: after a loss, a mine that had no flag.
    Mine,
    /// `X`: after a loss, a flag on a cell with no mine.
    WrongFlag,
}

impl Tile {
    /// The number that it shows, if it was revealed and safe.
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// What `mark` turns it into, if it can be marked.
    pub(super) fn next_mark(self) -> Option<Self> {
        match self {
            Self::Hidden => Some(Self::Flag),
            Self::Flag => Some(Self::Doubt),
            Self::Doubt => Some(Self::Hidden),
            _ => None,
        }
    }
}

impl From<Tile> for char {
    fn from(tile: Tile) -> Self {
        match tile {
            Tile::Hidden => '#',
            Tile::Flag => 'F',
            Tile::Doubt => '?',
            Tile::Number(number) => char::from(b'0'.saturating_add(number)),
            Tile::Exploded => '!',
            Tile::Mine => '*',
            Tile::WrongFlag => 'X',
        }
    }
}

impl TryFrom<char> for Tile {
    type Error = &'static str;

    fn try_from(symbol: char) -> Result<Self, Self::Error> {
        Ok(match symbol {
            '#' => Self::Hidden,
            'F' => Self::Flag,
            '?' => Self::Doubt,
            '0'..='8' => Self::Number(symbol as u8 - b'0'),
            '!' => Self::Exploded,
            '*' => Self::Mine,
            'X' => Self::WrongFlag,
            _ => return Err("a cell is one of `#F?012345678!*X`"),
        })
    }
}

/// The minefield as the player sees it. It serializes as a list of row strings.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Grid {
    extent: Extent,
    tiles: Vec<Tile>,
}

impl Grid {
    pub(super) fn hidden(extent: Extent) -> Self {
        Self { extent, tiles: vec![Tile::Hidden; extent.area()] }
    }

    /// Its rows and columns.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// What is known of `cell`, unless it is off the grid.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        self.extent.contains(cell).then(|| self.tiles[self.extent.index(cell)])
    }

    /// Every cell, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + Clone {
        self.extent.cells().zip(self.tiles.iter().copied())
    }

    /// Row by row.
    pub(super) fn as_slice(&self) -> &[Tile] {
        &self.tiles
    }

    /// The neighbours of `centre` that show `tile`.
    pub(super) fn around(&self, centre: Cell, tile: Tile) -> impl Iterator<Item = Cell> {
        self.extent.neighbours(centre).filter(move |&cell| self.get(cell) == Some(tile))
    }

    pub(super) fn count(&self, is_counted: impl Fn(Tile) -> bool) -> usize {
        self.tiles.iter().filter(|&&tile| is_counted(tile)).count()
    }

    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles[self.extent.index(cell)] = tile;
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbols = |row: &[Tile]| row.iter().copied().map(char::from).collect::<String>();
        serializer.collect_seq(self.tiles.chunks(self.extent.cols.into()).map(symbols))
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let side = |length: usize| {
            let length = u8::try_from(length).ok().filter(|length| SIDES.contains(length));
            length.ok_or("a grid has 4 to 100 rows and columns")
        };
        let extent = Extent { rows: side(rows.len())?, cols: side(rows[0].len())? };
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err("the rows differ in length");
        }
        let tiles = rows.iter().flat_map(|row| row.chars()).map(Tile::try_from);
        Ok(Self { extent, tiles: tiles.collect::<Result<_, _>>()? })
    }
}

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
        let tile = TILES.get(symbol as usize).copied().flatten();
        tile.ok_or("a cell is one of `#F?012345678!*X`")
    }
}

/// By symbol.
static TILES: [Option<Tile>; 256] = {
    let (mut tiles, mut symbol) = ([None; 256], 0);
    while symbol < u8::MAX {
        tiles[symbol as usize] = match symbol {
            b'#' => Some(Tile::Hidden),
            b'F' => Some(Tile::Flag),
            b'?' => Some(Tile::Doubt),
            b'0'..=b'8' => Some(Tile::Number(symbol - b'0')),
            b'!' => Some(Tile::Exploded),
            b'*' => Some(Tile::Mine),
            b'X' => Some(Tile::WrongFlag),
            _ => None,
        };
        symbol += 1;
    }
    tiles
};

fn tile_of(symbol: u8) -> Tile {
    TILES[usize::from(symbol)].unwrap_or(Tile::Hidden)
}

fn symbol_of(tile: Tile) -> u8 {
    char::from(tile) as u8
}

/// The minefield as the player sees it. It serializes as a list of row strings.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Grid {
    extent: Extent,
    /// The symbol of each tile, row by row. Whole grids are scanned faster as bytes.
    symbols: Vec<u8>,
}

impl Grid {
    pub(super) fn hidden(extent: Extent) -> Self {
        Self { extent, symbols: vec![symbol_of(Tile::Hidden); extent.area()] }
    }

    /// Its rows and columns.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// What is known of `cell`, unless it is off the grid.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        self.extent.contains(cell).then(|| tile_of(self.symbols[self.extent.index(cell)]))
    }

    /// Every cell, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + Clone {
        self.extent.cells().zip(self.symbols.iter().copied().map(tile_of))
    }

    /// The number that each cell shows, row by row.
    pub(super) fn numbers(&self) -> impl Iterator<Item = Option<u8>> {
        self.symbols.iter().map(|symbol| Some(symbol.wrapping_sub(b'0')).filter(|&it| it <= 8))
    }

    /// Whether each cell shows `tile`, row by row.
    pub(super) fn shows(&self, tile: Tile) -> impl Iterator<Item = bool> {
        let wanted = symbol_of(tile);
        self.symbols.iter().map(move |&symbol| symbol == wanted)
    }

    /// Whether a cell of the grid is hidden and unmarked.
    pub(super) fn is_hidden(&self, cell: Cell) -> bool {
        self.symbols[self.extent.index(cell)] == symbol_of(Tile::Hidden)
    }

    /// How many cells show a number.
    pub(super) fn revealed(&self) -> usize {
        self.numbers().map(|number| u16::from(number.is_some())).sum::<u16>().into()
    }

    /// The neighbours of `centre` that show `tile`.
    pub(super) fn around(&self, centre: Cell, tile: Tile) -> impl Iterator<Item = Cell> {
        self.extent.neighbours(centre).filter(move |&cell| self.get(cell) == Some(tile))
    }

    pub(super) fn count(&self, is_counted: impl Fn(Tile) -> bool) -> usize {
        self.symbols.iter().filter(|&&symbol| is_counted(tile_of(symbol))).count()
    }

    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        self.symbols[self.extent.index(cell)] = symbol_of(tile);
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbols = |row: &[u8]| row.iter().copied().map(char::from).collect::<String>();
        serializer.collect_seq(self.symbols.chunks(self.extent.cols.into()).map(symbols))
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
        Ok(Self { extent, symbols: tiles.map(|it| it.map(symbol_of)).collect::<Result<_, _>>()? })
    }
}

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Side, TILE, Vector};
use crate::model::{Cell, Extent};

const SIDE: u8 = 9;

/// What is on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// `.`: nothing.
    Open,
    /// `1` to `9`: a rock that breaks after this many more shots.
    Rock(u8),
    /// `^`: spikes, which hurt a hero who walks into them.
    Spikes,
}

/// A room's 9×9 tiles. It serializes as a string for each row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Floor([Tile; Self::EXTENT.area()]);

impl Floor {
    /// Its size.
    pub const EXTENT: Extent = Extent::square(SIDE);
    /// Where heroes arrive.
    pub const CENTRE: Cell = Cell::new(SIDE / 2, SIDE / 2);
    /// The length of a wall.
    pub(crate) const SPAN: i32 = SIDE as i32 * TILE;

    pub(crate) fn of(tile: impl Fn(Cell) -> Tile) -> Self {
        Self(std::array::from_fn(|index| tile(Self::EXTENT.cell(index))))
    }

    /// None beyond the walls.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        Self::EXTENT.contains(cell).then(|| self.0[Self::EXTENT.index(cell)])
    }

    /// The middle of a wall.
    pub fn doorway(side: Side) -> Vector {
        Vector::centre_of(Self::CENTRE) + side.unit() * (Self::SPAN / 2)
    }

    /// The next tile that way, unless the wall is there.
    pub(crate) fn beside(cell: Cell, side: Side) -> Option<Cell> {
        let Vector { x, y } = side.unit();
        let next =
            Cell::new(cell.row.checked_add_signed(y as i8)?, cell.col.checked_add_signed(x as i8)?);
        Self::EXTENT.contains(next).then_some(next)
    }

    /// The tiles that share a side with `cell`.
    pub(crate) fn around(cell: Cell) -> impl Iterator<Item = Cell> {
        Side::ALL.into_iter().filter_map(move |side| Self::beside(cell, side))
    }

    /// Applies a shot to `cell`, and returns whether it broke a rock.
    pub(crate) fn damage_rock(&mut self, cell: Cell) -> bool {
        let tile = &mut self.0[Self::EXTENT.index(cell)];
        let Tile::Rock(left) = *tile else { return false };
        *tile = if left > 1 { Tile::Rock(left - 1) } else { Tile::Open };
        left <= 1
    }

    /// The tiles that a hero can get to from the centre, breaking rocks on the way.
    pub(crate) fn reachable(&self) -> Vec<Cell> {
        let (mut found, mut done) = (vec![Self::CENTRE], 0);
        let mut is_found = [false; Self::EXTENT.area()];
        is_found[Self::EXTENT.index(Self::CENTRE)] = true;
        while let Some(&cell) = found.get(done) {
            done += 1;
            found.extend(Self::around(cell).filter(|&next| {
                self.get(next) != Some(Tile::Spikes)
                    && !std::mem::replace(&mut is_found[Self::EXTENT.index(next)], true)
            }));
        }
        found
    }
}

impl From<Floor> for Vec<String> {
    fn from(floor: Floor) -> Self {
        let symbol = |tile: &Tile| match tile {
            Tile::Open => '.',
            Tile::Rock(left) => char::from(b'0' + left),
            Tile::Spikes => '^',
        };
        floor.0.chunks(SIDE.into()).map(|row| row.iter().map(symbol).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Floor {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let tile = |symbol| match symbol {
            b'.' => Some(Tile::Open),
            b'1'..=b'9' => Some(Tile::Rock(symbol - b'0')),
            b'^' => Some(Tile::Spikes),
            _ => None,
        };
        let tiles = rows.iter().flat_map(|row| row.bytes()).map_while(tile).collect_array();
        tiles.map(Self).ok_or("a floor is 9 rows of 9 tiles")
    }
}

use std::ops::{Add, Mul, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Cell;

/// The length of a tile's side. All positions and speeds are in these units.
pub const TILE: i32 = 1000;

/// A position, from the room's top left corner, or a movement. It serializes as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Vector {
    /// To the east.
    pub x: i32,
    /// To the south.
    pub y: i32,
}

impl Vector {
    /// No movement.
    pub const ZERO: Self = Self::new(0, 0);

    /// The vector with these components.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of a tile.
    pub const fn centre_of(cell: Cell) -> Self {
        Self::new(cell.col as i32 * TILE + TILE / 2, cell.row as i32 * TILE + TILE / 2)
    }

    /// The tile that contains this position.
    pub fn cell(self) -> Cell {
        Cell::new((self.y / TILE) as u8, (self.x / TILE) as u8)
    }

    /// The Euclidean length, rounded down.
    pub fn length(self) -> i32 {
        self.dot(self).unsigned_abs().isqrt() as i32
    }

    pub(crate) fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// The same direction, with about this length.
    pub(crate) fn with_length(self, length: i32) -> Self {
        let own = self.length().max(1);
        let scaled = |part: i32| (2 * part * length + part.signum() * own) / (2 * own);
        Self::new(scaled(self.x), scaled(self.y))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Vector {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<[i32; 2]> for Vector {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vector> for [i32; 2] {
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y]
    }
}

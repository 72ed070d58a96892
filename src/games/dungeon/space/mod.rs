//! Positions, directions and hitboxes, in integer thousandths of a tile.

mod body;
mod direction;
mod floor;
mod vector;

pub use body::{Body, CollisionMode, Obstacle};
pub use direction::{Heading, Side};
pub use floor::{Floor, Tile};
pub use vector::{TILE, Vector};

//! Places, directions and bodies, in whole thousandths of a tile.

mod body;
mod compass;
mod floor;
mod vector;

pub use body::{Body, Obstacle, Passage};
pub use compass::{Heading, Side};
pub use floor::{Floor, Tile};
pub use vector::{TILE, Vector};

//! What is in a dungeon. The rules and the view hold the same types, since a room hides nothing.

mod hero;
mod item;
mod monster;
mod monster_kind;
mod room;
mod shot;

pub use hero::Hero;
pub use item::{Item, ItemKind};
pub use monster::Monster;
pub use monster_kind::MonsterKind;
pub use room::{Room, RoomKind, Site};
pub use shot::Shot;

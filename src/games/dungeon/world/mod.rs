//! The entities of a dungeon. The rules and the view share these types, since nothing in a room is
//! hidden.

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

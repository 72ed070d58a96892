use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Item, Monster, MonsterKind};
use crate::games::dungeon::{Floor, Side, Vector};

/// The kinds of room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RoomKind {
    /// The first room, which is empty.
    Start,
    /// A room with monsters. It drops a free item when cleared.
    Monsters,
    /// The shop, which sells three items.
    Shop,
    /// The last room, with the boss.
    Boss,
}

/// A room's kind, position and doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Site {
    /// What the room is.
    pub kind: RoomKind,
    /// Its position, in rooms east and south of the start.
    pub place: Vector,
    /// The wall with the door to the previous room.
    pub entrance: Option<Side>,
    /// The wall with the door to the next room.
    pub exit: Option<Side>,
}

/// One room, as it is now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Room {
    /// Its kind and its doors.
    #[serde(flatten)]
    pub site: Site,
    /// Whether its doors are open.
    pub is_clear: bool,
    /// Its tiles.
    pub floor: Floor,
    /// The living monsters.
    pub monsters: Vec<Monster>,
    /// The items still on the floor.
    pub items: Vec<Item>,
}

impl RoomKind {
    pub(crate) const ALL: [Self; 4] = [Self::Start, Self::Monsters, Self::Shop, Self::Boss];

    /// Whether the monsters on its map appear, and clearing it scores.
    pub(crate) fn is_fight(self) -> bool {
        matches!(self, Self::Monsters | Self::Boss)
    }

    /// Its name in the options and in a maps folder.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Monsters => "monsters",
            Self::Shop => "shop",
            Self::Boss => "boss",
        }
    }
}

impl Room {
    pub(crate) fn bosses(&self) -> impl Iterator<Item = &Monster> + Clone {
        self.monsters.iter().filter(|monster| monster.kind == MonsterKind::Boss)
    }
}

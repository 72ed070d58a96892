use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Item, Monster, MonsterKind, RoomKind};
use crate::model::{Cell, Seat};

/// Something that happened in a tick. Everyone receives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// All heroes went through a door.
    #[non_exhaustive]
    Entered {
        /// The room's index in the chain, from 0.
        depth: usize,
        /// The kind of room.
        kind: RoomKind,
    },
    /// A hero's shot hit a monster.
    #[non_exhaustive]
    Struck {
        /// Who fired it.
        seat: Seat,
        /// The monster after the hit. At 0 health it is dead.
        monster: Monster,
    },
    /// A hero was hurt.
    #[non_exhaustive]
    Hurt {
        /// The hero's seat.
        seat: Seat,
        /// The source of the damage.
        by: Harm,
        /// The remaining health. At 0 the hero has fallen.
        health: u16,
    },
    /// A rock broke.
    #[non_exhaustive]
    Broke {
        /// Where it was.
        cell: Cell,
    },
    /// The room's doors opened, or the boss died.
    Cleared,
    /// A fallen hero was revived.
    #[non_exhaustive]
    Revived {
        /// The hero's seat.
        seat: Seat,
    },
    /// A hero took or bought an item.
    #[non_exhaustive]
    Took {
        /// The hero's seat.
        seat: Seat,
        /// The item.
        item: Item,
    },
    /// The time limit was reached.
    OutOfTime,
}

/// A source of damage to a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Harm {
    /// A monster's shot.
    Shot,
    /// Walking into spikes.
    Spikes,
    /// Contact with a monster. It serializes as the monster's kind.
    #[serde(untagged)]
    Touch(MonsterKind),
}

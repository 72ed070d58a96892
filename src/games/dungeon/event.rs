use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Item, Monster, MonsterKind, RoomKind};
use crate::model::{Cell, Seat};

/// What happened in a tick. Everyone is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// All heroes went through a door.
    #[non_exhaustive]
    Entered {
        /// The room's place in the chain, from 0.
        depth: usize,
        /// What it is.
        kind: RoomKind,
    },
    /// A tear hit a monster.
    #[non_exhaustive]
    Struck {
        /// Who fired it.
        seat: Seat,
        /// As it is after the hit. With no health left it is gone.
        monster: Monster,
    },
    /// A hero was hurt.
    #[non_exhaustive]
    Hurt {
        /// Whose.
        seat: Seat,
        /// By what.
        by: Harm,
        /// What it has left. With none it has fallen.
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
    /// A fallen hero got up.
    #[non_exhaustive]
    Revived {
        /// Whose.
        seat: Seat,
    },
    /// A hero took or bought an item.
    #[non_exhaustive]
    Took {
        /// Whose.
        seat: Seat,
        /// Which.
        item: Item,
    },
    /// The last tick has passed.
    OutOfTime,
}

/// What hurts a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Harm {
    /// A monster's shot.
    Shot,
    /// Walking into spikes.
    Spikes,
    /// The touch of a monster. It serializes as the monster's kind.
    #[serde(untagged)]
    Touch(MonsterKind),
}

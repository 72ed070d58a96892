use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tile;
use crate::model::Cell;

/// The result of an action. Everyone receives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A reveal found no mine.
    #[non_exhaustive]
    Revealed {
        /// Where it was played.
        cell: Cell,
        /// How many cells it opened, its own included.
        opened: usize,
    },
    /// A chord found no mine.
    #[non_exhaustive]
    Chorded {
        /// The number that it was played on.
        cell: Cell,
        /// How many cells it opened.
        opened: usize,
    },
    /// A mark was changed.
    #[non_exhaustive]
    Marked {
        /// On which cell.
        cell: Cell,
        /// What the cell shows now.
        tile: Tile,
    },
    /// A reveal or a chord found a mine, which loses.
    #[non_exhaustive]
    Exploded {
        /// Where the mine is; the first of them, if a chord found several.
        cell: Cell,
    },
    /// The previous action exceeded the action limit, which loses.
    OutOfActions,
}

impl Event {
    /// Where it happened.
    pub(super) fn cell(self) -> Option<Cell> {
        match self {
            Self::Revealed { cell, .. }
            | Self::Chorded { cell, .. }
            | Self::Marked { cell, .. }
            | Self::Exploded { cell } => Some(cell),
            Self::OutOfActions => None,
        }
    }
}

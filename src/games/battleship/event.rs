use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Berth, Ship};
use crate::model::{Cell, Seat};

/// The result of one action. Everyone receives the same event, so none reveals where a ship was
/// placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A seat placed a ship, and has more to place.
    #[non_exhaustive]
    Placed {
        /// Who placed it.
        seat: Seat,
        /// Which ship.
        ship: Ship,
    },
    /// A seat completed its fleet.
    #[non_exhaustive]
    Ready {
        /// Whose fleet.
        seat: Seat,
    },
    /// A shot found water.
    #[non_exhaustive]
    Miss {
        /// Who fired.
        seat: Seat,
        /// At which cell.
        cell: Cell,
    },
    /// A shot struck a ship that is still afloat.
    #[non_exhaustive]
    Hit {
        /// Who fired.
        seat: Seat,
        /// At which cell.
        cell: Cell,
    },
    /// A shot hit the last intact cell of a ship.
    #[non_exhaustive]
    Sunk {
        /// Who fired.
        seat: Seat,
        /// At which cell.
        cell: Cell,
        /// Which ship sank.
        ship: Ship,
        /// Where it lay, unless a sinking reveals only the name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        berth: Option<Berth>,
    },
    /// A shot at a cell that was already shot wasted the turn.
    #[non_exhaustive]
    Repeat {
        /// Who fired.
        seat: Seat,
        /// At which cell.
        cell: Cell,
    },
}

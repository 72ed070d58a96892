use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Kind, Ship, ShipId};
use crate::model::{Cell, Seat};

/// Something that happened. Everyone receives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A ship was put on the sea.
    #[non_exhaustive]
    Placed {
        /// The ship.
        ship: ShipRef,
        /// Where it is.
        cell: Cell,
    },
    /// A ship moved.
    #[non_exhaustive]
    Moved {
        /// The ship.
        ship: ShipRef,
        /// Where it is now.
        cell: Cell,
    },
    /// A ship attacked another.
    #[non_exhaustive]
    Attacked {
        /// The attacker.
        ship: ShipRef,
        /// The ship that was hit.
        target: ShipRef,
        /// The hit points that the target lost.
        damage: u16,
        /// The hit points that the target has left. At 0 it sank.
        hp: u16,
    },
    /// A trawler fished.
    #[non_exhaustive]
    Fished {
        /// The trawler.
        ship: ShipRef,
        /// The captured submarine, with its former owner; none if nothing was caught.
        catch: Option<ShipRef>,
    },
    /// A ship was repaired.
    #[non_exhaustive]
    Repaired {
        /// The ship.
        ship: ShipRef,
        /// The hit points that it got back.
        gain: u16,
        /// The hit points that it has now.
        hp: u16,
    },
    /// A team played `end`.
    #[non_exhaustive]
    Ended {
        /// The team.
        seat: Seat,
    },
    /// A team's last ship was sunk or captured.
    #[non_exhaustive]
    Eliminated {
        /// The team.
        seat: Seat,
    },
    /// A team that resigned or forfeited lost its ships.
    #[non_exhaustive]
    Scuttled {
        /// The team.
        seat: Seat,
    },
    /// The match ended in a draw, since no ship was hurt or captured for too long.
    #[non_exhaustive]
    Stalemate {
        /// For how many rounds.
        rounds: u16,
    },
}

/// A ship as it was before an event, after which it may be gone or have another owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ShipRef {
    /// Its id, as used in actions.
    pub id: ShipId,
    /// Its owner.
    pub seat: Seat,
    /// The kind of ship.
    pub kind: Kind,
}

impl From<&Ship> for ShipRef {
    fn from(&Ship { id, seat, kind, .. }: &Ship) -> Self {
        Self { id, seat, kind }
    }
}

/// Prints as `destroyer 11`.
impl fmt::Display for ShipRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.id)
    }
}

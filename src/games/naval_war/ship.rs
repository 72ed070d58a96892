use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Cell, Seat};

pub(super) const FLEET_SIZE: usize = 5;

/// A ship that is in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Ship {
    /// Its id, as used in actions.
    pub id: ShipId,
    /// Its owner.
    pub seat: Seat,
    /// The kind of ship.
    pub kind: Kind,
    /// Where it is, once it is placed.
    pub cell: Option<Cell>,
    /// The hit points that it has left.
    pub hp: u16,
    /// Whether it has acted in the turn under way.
    pub acted: bool,
}

/// A ship's number, which is unique in a match and survives a capture.
///
/// The fleets start as 11 to 15, 21 to 25 and 31 to 35, so that ids cannot be confused with menu
/// numbers.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct ShipId(pub u8);

impl ShipId {
    /// The numbers of the fleet that `seat` starts with.
    pub(super) fn initial_ids(seat: Seat) -> impl Iterator<Item = Self> {
        let tens = (seat.index() as u8 + 1).saturating_mul(10);
        (1..=FLEET_SIZE as u8).map(move |unit| Self(tens.saturating_add(unit)))
    }
}

impl fmt::Display for ShipId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a ship is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Fights on the surface.
    Destroyer,
    /// Fights in the deep, and can be captured.
    Submarine,
    /// Fishes on the surface, and never attacks.
    Trawler,
}

impl Kind {
    /// The level that it stays on.
    pub const fn level(self) -> Level {
        match self {
            Self::Destroyer | Self::Trawler => Level::Surface,
            Self::Submarine => Level::Deep,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Destroyer => "destroyer",
            Self::Submarine => "submarine",
            Self::Trawler => "trawler",
        })
    }
}

/// A layer of the sea. A cell holds at most one ship on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Where destroyers and trawlers are.
    Surface,
    /// Where submarines are.
    Deep,
}

/// Which fleet a team starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Three destroyers and two submarines.
    Battalion,
    /// Five trawlers.
    Fishers,
}

impl Role {
    /// Its ships, in the order of placing.
    pub(super) const fn fleet(self) -> [Kind; FLEET_SIZE] {
        use Kind::{Destroyer, Submarine, Trawler};
        match self {
            Self::Battalion => [Destroyer, Submarine, Destroyer, Submarine, Destroyer],
            Self::Fishers => [Trawler; FLEET_SIZE],
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Battalion => "battalion",
            Self::Fishers => "fishers",
        })
    }
}

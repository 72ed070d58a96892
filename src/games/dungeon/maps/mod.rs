//! The maps from which rooms are generated.

mod folder;
mod map;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use folder::read_folder;
pub use map::Map;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RoomKind;
use crate::model::SetupError;

/// The limit per room kind, so that all maps together still fit in one protocol frame.
const MAX_MAPS: usize = 200;

/// The maps of each kind of room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Maps {
    /// Maps for the first room.
    pub start: Vec<Map>,
    /// Maps for ordinary monster rooms.
    pub monsters: Vec<Map>,
    /// Maps for the shop.
    pub shop: Vec<Map>,
    /// Maps for the boss room, which is the last.
    pub boss: Vec<Map>,
}

macro_rules! built_in {
    ($kind:literal: $($name:literal),+) => {
        [$(include_str!(concat!("../../../../config/maps/", $kind, "/", $name, ".txt"))),+]
            .map(|text| Map::read(text).expect("a test loads these files").0)
            .into()
    };
}

impl Default for Maps {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Maps> = LazyLock::new(|| Maps {
            start: built_in!("start": "hall"),
            monsters: built_in!("monsters": "corners", "crossroads", "gallery", "hive", "nest",
                "pillars", "quarry", "ring", "thorns", "trenches", "web", "zigzag"),
            shop: built_in!("shop": "stalls"),
            boss: built_in!("boss": "lair", "pit"),
        });
        BUILT_IN.clone()
    }
}

impl Maps {
    pub(super) fn of(&self, kind: RoomKind) -> &[Map] {
        match kind {
            RoomKind::Start => &self.start,
            RoomKind::Monsters => &self.monsters,
            RoomKind::Shop => &self.shop,
            RoomKind::Boss => &self.boss,
        }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        for kind in RoomKind::ALL {
            let wrong = |problem| SetupError::new(format!("maps.{}", kind.name()), problem);
            let maps = self.of(kind);
            if !(1..=MAX_MAPS).contains(&maps.len()) {
                return Err(wrong(format!("must have 1 to {MAX_MAPS} maps, not {}", maps.len())));
            }
            for (number, map) in (1..).zip(maps) {
                map.check(kind).map_err(|(cell, map_error)| {
                    wrong(format!(
                        "cannot use map {number}, at line {}, column {}: {map_error}; {}",
                        cell.row,
                        cell.col,
                        map_error.hint()
                    ))
                })?;
            }
        }
        Ok(())
    }
}

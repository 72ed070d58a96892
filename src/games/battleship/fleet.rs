use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{MAX_SHIPS, MAX_SIZE, Ship};
use crate::model::Extent;

/// The ships that each seat has, longest first. It serializes as their lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<u8>")]
#[schemars(with = "Vec<u8>")]
pub(super) struct Fleet {
    lengths: [u8; MAX_SHIPS],
    count: u8,
}

/// Why a fleet is invalid. The message continues a sentence that starts with "fleet".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FleetError {
    #[error("must have from 1 to {MAX_SHIPS} ships, not {0}")]
    Count(usize),
    #[error("must have lengths from 1 to {MAX_SIZE}, not {0}")]
    Length(u8),
    #[error("has a ship of length {length}, which does not fit on a grid of size {size}")]
    TooLong { length: u8, size: u8 },
    #[error("covers {cells} cells, but may cover at most {max}, {}% of the grid", Fleet::PERCENT)]
    Crowded { cells: usize, max: usize },
}

impl Fleet {
    pub const STANDARD: Self = Self { lengths: [5, 4, 3, 3, 2, 2, 0, 0, 0, 0], count: 6 };
    pub const CLASSIC: Self = Self { lengths: [5, 4, 3, 3, 2, 0, 0, 0, 0, 0], count: 5 };

    /// The maximum percentage of the grid that a custom fleet may cover.
    const PERCENT: usize = 40;

    pub fn new(given: &[u8]) -> Result<Self, FleetError> {
        let count = given.len();
        if !(1..=MAX_SHIPS).contains(&count) {
            return Err(FleetError::Count(count));
        }
        if let Some(&length) = given.iter().find(|length| !(1..=MAX_SIZE).contains(length)) {
            return Err(FleetError::Length(length));
        }
        let mut lengths = [0; MAX_SHIPS];
        lengths[..count].copy_from_slice(given);
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { lengths, count: count as u8 })
    }

    /// Checks that the longest ship fits. For a preset fleet, that guarantees a valid layout.
    pub fn check_length(self, size: u8) -> Result<(), FleetError> {
        let length = self.lengths[0];
        if length <= size { Ok(()) } else { Err(FleetError::TooLong { length, size }) }
    }

    /// Checks the coverage limit for custom fleets. A fleet that passes both checks can be laid out
    /// row by row, since that leaves at most one row half empty.
    pub fn check_share(self, size: u8) -> Result<(), FleetError> {
        let cells = self.lengths().iter().copied().map(usize::from).sum();
        let max = Extent::square(size).area() * Self::PERCENT / 100;
        if cells <= max { Ok(()) } else { Err(FleetError::Crowded { cells, max }) }
    }

    /// Whether some options give this fleet on a grid of `size`.
    pub fn is_allowed(self, size: u8) -> bool {
        let is_named = [Self::STANDARD, Self::CLASSIC].contains(&self);
        self.check_length(size).is_ok() && (is_named || self.check_share(size).is_ok())
    }

    pub fn count(self) -> usize {
        self.count.into()
    }

    pub fn lengths(&self) -> &[u8] {
        &self.lengths[..self.count()]
    }

    pub fn ship(self, index: usize) -> Ship {
        let first_frigate = self.lengths.iter().position(|&it| it == Ship::FRIGATE.length());
        match Ship::of_length(self.lengths[index]) {
            Ship::FRIGATE if first_frigate == index.checked_sub(1) => Ship::SUBMARINE,
            ship => ship,
        }
    }

    pub fn ships(self) -> impl Iterator<Item = Ship> + Clone {
        (0..self.count()).map(move |index| self.ship(index))
    }
}

impl TryFrom<Vec<u8>> for Fleet {
    type Error = String;

    fn try_from(lengths: Vec<u8>) -> Result<Self, String> {
        Self::new(&lengths).map_err(|problem| format!("a fleet {problem}"))
    }
}

impl Serialize for Fleet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.lengths().serialize(serializer)
    }
}

/// A subset of a [`Fleet`]'s ships. It serializes as the list of their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<u8>")]
#[schemars(with = "Vec<u8>")]
pub(super) struct ShipSet(u16);

impl ShipSet {
    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl TryFrom<Vec<u8>> for ShipSet {
    type Error = &'static str;

    fn try_from(indices: Vec<u8>) -> Result<Self, Self::Error> {
        let mut set = Self::default();
        for index in indices.into_iter().map(usize::from) {
            if index >= MAX_SHIPS {
                return Err("the ship index is out of range");
            }
            set.insert(index);
        }
        Ok(set)
    }
}

impl Serialize for ShipSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rest = self.0;
        serializer.collect_seq((0..self.count()).map(|_| {
            let lowest = rest.trailing_zeros();
            rest &= rest - 1;
            lowest
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(fleet: Fleet) -> String {
        fleet.ships().map(|ship| ship.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ships_are_named_by_length_and_the_second_three_is_the_submarine() {
        assert_eq!(names(Fleet::STANDARD), "carrier cruiser frigate submarine escort escort");
        assert_eq!(names(Fleet::CLASSIC), "carrier cruiser frigate submarine escort");
        let custom = Fleet::new(&[3, 1, 3, 7, 3]).unwrap();
        assert_eq!(names(custom), "ship7 frigate submarine frigate ship1");
    }
}

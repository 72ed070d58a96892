use std::fmt;

use schemars::JsonSchema;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize};

/// A player slot in a match, numbered from 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    /// The maximum number of seats in a match.
    pub const LIMIT: usize = 32;

    /// The seat with this index.
    ///
    /// # Panics
    /// If `index` is not under [`LIMIT`](Self::LIMIT).
    pub const fn new(index: usize) -> Self {
        assert!(index < Self::LIMIT, "a match has at most 32 seats");
        Self(index as u8)
    }

    /// Its position in lists that have an entry per seat.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seats of a match of `count`, in order.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::new)
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (usize::from(index) < Self::LIMIT).then_some(Self(index)).ok_or("a seat is from 0 to 31")
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of seats. It serializes as a list in seat order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "Vec<Seat>")]
#[schemars(with = "Vec<Seat>")]
pub struct Seats(u32);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);

    /// Whether `seat` is in the set.
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// The set with `seat` in it.
    #[must_use]
    pub const fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    /// The set with `seat` left out.
    #[must_use]
    pub const fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    /// How many seats are in the set.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no seat.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, lowest first.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Seat> + Clone {
        let mut rest = self;
        (0..self.len()).map(move |_| {
            let lowest = Seat(rest.0.trailing_zeros() as u8);
            rest = rest.without(lowest);
            lowest
        })
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self::NONE.with(seat)
    }
}

impl From<Vec<Seat>> for Seats {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl Serialize for Seats {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Without the length, MessagePack's encoder would write to a buffer first.
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|seat| list.serialize_element(&seat))?;
        list.end()
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Seat::index)).finish()
    }
}

/// Whom a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The player of a seat.
    Seat(Seat),
    /// Someone who watches, and sees only what every seat knows.
    Spectator,
}

impl Viewer {
    /// The viewer's seat, unless it is a spectator.
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator => None,
        }
    }

    /// Everyone who can view a match of `seats`: each seat, then the spectator.
    pub fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        Seat::all(seats).map(Self::Seat).chain([Self::Spectator])
    }
}

impl From<Option<Seat>> for Viewer {
    fn from(seat: Option<Seat>) -> Self {
        seat.map_or(Self::Spectator, Self::Seat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_serializes_as_a_list_in_seat_order() {
        let seats: Seats = serde_json::from_str("[31, 0, 2, 2]").unwrap();
        assert_eq!(serde_json::to_string(&seats).unwrap(), "[0,2,31]");
    }

    #[test]
    fn a_seat_past_the_limit_is_refused() {
        assert!(serde_json::from_str::<Seats>("[32]").is_err());
    }
}

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fleet::{Fleet, FleetError};
use super::{MAX_SHIPS, MAX_SIZE};
use crate::model::{SetupError, Words};

/// Everything that can be chosen about a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// Rows and columns of each grid, from 2 to 26; the named fleets need at least 5.
    #[schemars(title = "Grid size")]
    pub size: u8,
    /// `standard` (5,4,3,3,2,2), `classic` (5,4,3,3,2), or 1 to 10 lengths on at most 40% of a grid.
    pub fleet: FleetChoice,
    /// Whether a cell may be shot again, which wastes the turn. The match is then drawn after two
    /// rounds for each cell of a grid.
    pub repeat_shots: bool,
    /// What is revealed when a ship sinks: the ship's name and its `cells`, or only its `name`.
    #[schemars(title = "A sunk ship shows its")]
    pub sunk_reveals: SunkReveals,
    /// Who shoots first: the first seat (`seat-order`), or whoever is quicker (`first-to-fire`).
    #[schemars(title = "First shot")]
    pub opening: Opening,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: 8,
            fleet: FleetChoice::Standard,
            repeat_shots: false,
            sunk_reveals: SunkReveals::Cells,
            opening: Opening::SeatOrder,
        }
    }
}

impl Options {
    /// Checks every limit, and gives the ships to play with.
    pub(super) fn checked_fleet(&self) -> Result<Fleet, SetupError> {
        SetupError::check_range("size", self.size, 2..=MAX_SIZE)?;
        self.fleet.on_grid(self.size).map_err(|why| SetupError::new("fleet", why.to_string()))
    }
}

/// What is revealed when a ship sinks those who do not own the ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SunkReveals {
    /// Its name and all its cells.
    Cells,
    /// Only its name.
    Name,
}

/// Who fires the first shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Opening {
    /// The first seat.
    SeatOrder,
    /// Both seats are asked, and the first shot to arrive opens the match.
    FirstToFire,
}

/// The ships that each seat gets. It serializes as a name or a list of lengths, and is also read
/// from a lone length, or from lengths in a string, such as `"5,4,3"`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FleetChoice {
    /// A carrier, a cruiser, a frigate, a submarine and two escorts.
    Standard,
    /// The same, with one escort.
    Classic,
    /// A ship of each of these lengths.
    Lengths(Vec<u8>),
}

impl FleetChoice {
    fn on_grid(&self, size: u8) -> Result<Fleet, FleetError> {
        let fleet = match self {
            Self::Standard => Fleet::STANDARD,
            Self::Classic => Fleet::CLASSIC,
            Self::Lengths(lengths) => Fleet::new(lengths)?,
        };
        fleet.check_length(size)?;
        if let Self::Lengths(_) = self {
            fleet.check_share(size)?;
        }
        Ok(fleet)
    }
}

impl Serialize for FleetChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Standard => serializer.serialize_str("standard"),
            Self::Classic => serializer.serialize_str("classic"),
            Self::Lengths(lengths) => lengths.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for FleetChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FleetVisitor)
    }
}

struct FleetVisitor;

impl FleetVisitor {
    fn length<E: de::Error>(&self, number: i64) -> Result<u8, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(number), self))
    }
}

impl<'de> Visitor<'de> for FleetVisitor {
    type Value = FleetChoice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`standard`, `classic`, or lengths from 1 to {MAX_SIZE}, such as [5, 4, 3]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<FleetChoice, E> {
        match text.trim().to_ascii_lowercase().as_str() {
            "standard" => Ok(FleetChoice::Standard),
            "classic" => Ok(FleetChoice::Classic),
            list => Words::new(list)
                .map(|word| word.as_str().parse::<u8>())
                .collect::<Result<_, _>>()
                .map(FleetChoice::Lengths)
                .map_err(|_| E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<FleetChoice, E> {
        Ok(FleetChoice::Lengths(vec![self.length(number)?]))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<FleetChoice, E> {
        match number.try_into() {
            Ok(number) => self.visit_i64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<FleetChoice, A::Error> {
        let mut lengths = Vec::new();
        while let Some(number) = list.next_element()? {
            lengths.push(self.length(number)?);
        }
        Ok(FleetChoice::Lengths(lengths))
    }
}

impl JsonSchema for FleetChoice {
    fn schema_name() -> Cow<'static, str> {
        "FleetChoice".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let length = json_schema!({ "type": "integer", "minimum": 1, "maximum": MAX_SIZE });
        json_schema!({ "anyOf": [
            { "type": "string", "examples": ["standard", "classic", "5,4,3"] },
            { "type": "array", "items": length, "minItems": 1, "maxItems": MAX_SHIPS },
            length,
        ] })
    }
}

#[cfg(test)]
mod tests;

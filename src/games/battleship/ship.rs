use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::MAX_SIZE;
use crate::model::{Illegal, Words};

/// A kind of ship. Its name determines its length, and it serializes as that name.
///
/// Other lengths are named by number, such as `ship7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Ship(Class);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Surface { length: u8 },
    Submarine,
}

impl Ship {
    /// Five cells long.
    pub const CARRIER: Self = Self::of_length(5);
    /// Four cells long.
    pub const CRUISER: Self = Self::of_length(4);
    /// Three cells long.
    pub const FRIGATE: Self = Self::of_length(3);
    /// The second ship of a fleet that is three cells long.
    pub const SUBMARINE: Self = Self(Class::Submarine);
    /// Two cells long.
    pub const ESCORT: Self = Self::of_length(2);

    const NAMED: [(&str, Self); 5] = [
        ("carrier", Self::CARRIER),
        ("cruiser", Self::CRUISER),
        ("frigate", Self::FRIGATE),
        ("submarine", Self::SUBMARINE),
        ("escort", Self::ESCORT),
    ];

    pub(super) const fn of_length(length: u8) -> Self {
        Self(Class::Surface { length })
    }

    /// How many cells it covers.
    pub const fn length(self) -> u8 {
        match self.0 {
            Class::Surface { length } => length,
            Class::Submarine => 3,
        }
    }

    /// Reads a name, or `ship` and a length.
    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, Illegal> {
        let word = words.word("a ship")?;
        if word.is("ship") {
            return match words.number("a length")? {
                length @ 1..=MAX_SIZE => Ok(Self::of_length(length)),
                _ => Err(Illegal::new(format!("a ship is from 1 to {MAX_SIZE} cells long"))),
            };
        }
        let named = Self::NAMED.into_iter().find(|(name, _)| word.is(name));
        named.map(|(_, ship)| ship).ok_or_else(|| Illegal::new(format!("`{word}` is not a ship")))
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, ship)| ship == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "ship{}", self.length()),
        }
    }
}

impl TryFrom<String> for Ship {
    type Error = Illegal;

    fn try_from(name: String) -> Result<Self, Illegal> {
        let mut words = Words::new(&name);
        let ship = Self::read(&mut words)?;
        words.finish().map(|()| ship)
    }
}

impl Serialize for Ship {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

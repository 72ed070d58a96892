use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Seat;

/// `text` with control characters and bidirectional overrides replaced by U+FFFD.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// `text` made printable, and cut with an ellipsis after `max_chars` characters.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

/// A player's name: 1 to 64 printable characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    const MAX_CHARS: usize = 64;

    /// The name of a player who gave none.
    pub fn of_seat(seat: Seat) -> Self {
        Self(format!("Player {}", seat.index() + 1))
    }

    /// `text` truncated to a valid name, or `agent` if it is empty.
    pub fn shortened(text: &str) -> Self {
        let text: String = text.trim().chars().take(Self::MAX_CHARS).collect();
        text.parse().unwrap_or_else(|_| Self("agent".into()))
    }

    /// This name or, if it is `taken`, the first free one of `name#2`, `name#3` and so on.
    #[must_use]
    pub fn made_unique(self, taken: impl Fn(&Self) -> bool) -> Self {
        let mut name = self.clone();
        let mut number = 1;
        while taken(&name) {
            number += 1;
            let suffix = format!("#{number}");
            let stem = self.0.chars().take(Self::MAX_CHARS - suffix.len());
            name = Self(stem.chain(suffix.chars()).collect());
        }
        name
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().chars().count() {
            1..=Self::MAX_CHARS => Ok(Self(printable(text.trim()).into_owned())),
            count => Err(format!("a name has 1 to {} characters, not {count}", Self::MAX_CHARS)),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of each seat's player, with none where the seat is unfilled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Names(Vec<Option<Name>>);

impl Names {
    pub const NONE: &Self = &Self(Vec::new());

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.0.len().min(Seat::LIMIT))
    }

    pub fn get(&self, seat: Seat) -> Option<&Name> {
        self.0.get(seat.index())?.as_ref()
    }

    /// The name of a seat's player, or the default name if the seat is unfilled.
    pub fn of(&self, seat: Seat) -> Name {
        self.get(seat).cloned().unwrap_or_else(|| Name::of_seat(seat))
    }

    /// Does nothing for a seat that the match does not have.
    pub fn set(&mut self, seat: Seat, name: Option<Name>) {
        if let Some(entry) = self.0.get_mut(seat.index()) {
            *entry = name;
        }
    }

    pub fn contains(&self, name: &Name) -> bool {
        self.0.iter().flatten().any(|other| other == name)
    }
}

impl FromIterator<Option<Name>> for Names {
    fn from_iter<I: IntoIterator<Item = Option<Name>>>(names: I) -> Self {
        Self(names.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_printable_text_and_replaces_control_characters() {
        let shown = |text: &str| text.parse::<Name>().unwrap().to_string();
        for name in ["=1+1", "<script>", "../x", "Zoë"] {
            assert_eq!(shown(name), name);
        }
        assert_eq!(shown("\x1b[2Ja\nb\u{9b}\u{202e}"), "\u{fffd}[2Ja\u{fffd}b\u{fffd}\u{fffd}");
    }

    #[test]
    fn a_repeated_name_is_numbered_within_the_limit() {
        let long: Name = "é".repeat(64).parse().unwrap();
        let second = long.clone().made_unique(|name| *name == long);
        assert_eq!(second.as_str(), "é".repeat(62) + "#2");
        assert!("é".repeat(65).parse::<Name>().is_err());
    }
}

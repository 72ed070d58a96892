use std::fmt;
use std::str::FromStr;

use super::{Heading, Side};
use crate::model::{Illegal, Word, Words};

const NONE: &str = "-";

/// A hero's input, which stays in effect until the next: `steer MOVE FIRE`, such as `steer ne w`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// The direction to walk in.
    pub walk: Option<Heading>,
    /// The direction to keep firing in.
    pub fire: Option<Side>,
}

impl Action {
    /// The action with these parts.
    pub const fn steer(walk: Option<Heading>, fire: Option<Side>) -> Self {
        Self { walk, fire }
    }

    /// Reads the MOVE of an action.
    pub(super) fn read_walk(word: Word<'_>) -> Result<Option<Heading>, Illegal> {
        or_none(Heading::ALL).find(|&walk| word.is(name(walk))).ok_or_else(|| {
            Illegal::new(format!("expected n, ne, e, se, s, sw, w, nw or - to move, not `{word}`"))
        })
    }

    /// Reads the FIRE of an action.
    pub(super) fn read_fire(word: Word<'_>) -> Result<Option<Side>, Illegal> {
        or_none(Side::ALL)
            .find(|&fire| word.is(name(fire.map(Heading::from))))
            .ok_or_else(|| Illegal::new(format!("expected n, e, s, w or - to fire, not `{word}`")))
    }
}

/// None, then each of `all`.
pub fn or_none<T, const N: usize>(all: [T; N]) -> impl Iterator<Item = Option<T>> {
    [None].into_iter().chain(all.map(Some))
}

fn name(heading: Option<Heading>) -> &'static str {
    heading.map_or(NONE, Heading::name)
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "steer {} {}", name(self.walk), name(self.fire.map(Heading::from)))
    }
}

impl FromStr for Action {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut words = Words::new(text);
        let verb = words.word("an action")?;
        if !verb.is("steer") {
            return Err(Illegal::new(format!("expected `steer MOVE FIRE`, not `{verb}`")));
        }
        let walk = Self::read_walk(words.word("the direction to move")?)?;
        let fire = Self::read_fire(words.word("the direction to fire")?)?;
        words.finish().map(|()| Self { walk, fire })
    }
}

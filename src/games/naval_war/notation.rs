use std::fmt;
use std::str::FromStr;

use super::{Kind, ShipId};
use crate::model::{Cell, Illegal, Words};

/// One move of a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `place ROW,COL` puts the team's next ship on the sea.
    Place(Cell),
    /// `move SHIP ROW,COL` takes a ship to a free cell.
    Move(ShipId, Cell),
    /// `attack SHIP TARGET` has the first ship hit the second.
    Attack(ShipId, ShipId),
    /// `fish SHIP` has a trawler capture the enemy submarine under it, if there is one.
    Fish(ShipId),
    /// `repair SHIP` gives a ship back up to 20 hit points.
    Repair(ShipId),
    /// `end` ends the turn.
    End,
}

impl Action {
    /// The words that an action can start with.
    pub(super) const KEYWORDS: [&str; 6] = ["place", "move", "attack", "fish", "repair", "end"];

    /// The ship that it names to act.
    pub(super) fn ship(self) -> Option<ShipId> {
        match self {
            Self::Move(id, _) | Self::Attack(id, _) | Self::Fish(id) | Self::Repair(id) => Some(id),
            Self::Place(_) | Self::End => None,
        }
    }
}

/// What a ship can be told to do in a turn, before a target or a cell is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Move,
    Attack,
    Fish,
    Repair,
}

impl Verb {
    pub const fn available_to(kind: Kind) -> [Self; 3] {
        match kind {
            Kind::Destroyer | Kind::Submarine => [Self::Move, Self::Attack, Self::Repair],
            Kind::Trawler => [Self::Move, Self::Fish, Self::Repair],
        }
    }

    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Attack => "attack",
            Self::Fish => "fish",
            Self::Repair => "repair",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell) => write!(f, "place {cell}"),
            Self::Move(ship, cell) => write!(f, "move {ship} {cell}"),
            Self::Attack(ship, target) => write!(f, "attack {ship} {target}"),
            Self::Fish(ship) => write!(f, "fish {ship}"),
            Self::Repair(ship) => write!(f, "repair {ship}"),
            Self::End => f.write_str("end"),
        }
    }
}

impl FromStr for Action {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut words = Words::new(text);
        let first = words.word("an action")?;
        let mut id = |what| words.number(what).map(ShipId);
        let action = match first.as_str().to_ascii_lowercase().as_str() {
            "place" => Self::Place(words.cell()?),
            "move" => Self::Move(id("a ship")?, words.cell()?),
            "attack" => Self::Attack(id("a ship")?, id("a target")?),
            "fish" => Self::Fish(id("a ship")?),
            "repair" => Self::Repair(id("a ship")?),
            "end" => Self::End,
            _ => {
                let keywords = Self::KEYWORDS.join(", ");
                return Err(Illegal::new(format!("`{first}` is not one of {keywords}")));
            }
        };
        words.finish().map(|()| action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letter_case_and_spacing_do_not_matter() {
        for text in ["move 11 2,3", "  MOVE 11  2 , 3 ", "Move11 2 3"] {
            assert_eq!(text.parse(), Ok(Action::Move(ShipId(11), Cell::new(2, 3))));
        }
    }

    #[test]
    fn a_wrong_action_says_what_is_wrong_with_it() {
        let why = |text: &str| text.parse::<Action>().unwrap_err().to_string();
        assert_eq!(why(""), "an action is missing");
        assert_eq!(why("dive 12"), "`dive` is not one of place, move, attack, fish, repair, end");
        assert_eq!(why("attack 11"), "a target is missing");
        assert_eq!(why("fish 300"), "300 is too large for a ship");
        assert_eq!(why("end now"), "unexpected `now` at the end");
    }
}

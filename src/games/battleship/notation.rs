use std::fmt;
use std::str::FromStr;

use super::{Berth, Ship};
use crate::model::{Cell, Illegal, Words};

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `place SHIP FROM TO`, such as `place carrier A1 A5`.
    Place(Ship, Berth),
    /// `place auto` places the remaining ships uniformly at random.
    PlaceAuto,
    /// `fire CELL`, such as `fire B7`.
    Fire(Cell),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place(ship, berth) => {
                let [from, to] = berth.ends().map(CellName);
                write!(f, "place {ship} {from} {to}")
            }
            Self::PlaceAuto => f.write_str("place auto"),
            Self::Fire(cell) => write!(f, "fire {}", CellName(cell)),
        }
    }
}

impl FromStr for Action {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut words = Words::new(text);
        let verb = words.word("an action")?;
        let action = if verb.is("fire") {
            Self::Fire(read_cell(&mut words)?)
        } else if !verb.is("place") {
            return Err(Illegal::new(format!("expected `place` or `fire`, not `{verb}`")));
        } else if words.accept("auto") {
            Self::PlaceAuto
        } else {
            Self::Place(Ship::read(&mut words)?, read_berth(&mut words, read_cell)?)
        };
        words.finish().map(|()| action)
    }
}

/// Prints a cell such as `B7`: the column's letter, then the row from 1.
#[derive(Clone, Copy)]
pub(super) struct CellName(pub Cell);

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(self.0.col), u16::from(self.0.row) + 1)
    }
}

/// `?` for a column that no grid has.
pub(super) fn column_letter(col: u8) -> char {
    ('A'..='Z').nth(col.into()).unwrap_or('?')
}

pub(super) fn read_cell(words: &mut Words<'_>) -> Result<Cell, Illegal> {
    let word = words.word("a cell such as B7")?;
    match *word.as_str().as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Ok(Cell::new(read_from_one(words, "a row")?, letter.to_ascii_uppercase() - b'A'))
        }
        _ => Err(Illegal::new(format!("expected a cell such as B7, not `{word}`"))),
    }
}

/// Reads a 1-based row or column, and returns it 0-based.
pub(super) fn read_from_one(words: &mut Words<'_>, what: &str) -> Result<u8, Illegal> {
    let number: u8 = words.number(what)?;
    number.checked_sub(1).ok_or_else(|| Illegal::new(format!("{what} counts from 1")))
}

pub(super) fn read_berth(
    words: &mut Words<'_>,
    read_end: fn(&mut Words<'_>) -> Result<Cell, Illegal>,
) -> Result<Berth, Illegal> {
    let from = read_end(words)?;
    if words.peek().is_none() {
        return Err(Illegal::new("the other end of the ship is missing"));
    }
    Berth::between(from, read_end(words)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_move_print_alike() {
        for (typed, printed) in [
            ("FIRE  b 7", "fire B7"),
            ("fire z26", "fire Z26"),
            ("Place AUTO", "place auto"),
            ("place Carrier a5,a1", "place carrier A1 A5"),
            ("place ship5 E1 A1", "place carrier A1 E1"),
            ("place ship 7 a1a7", "place ship7 A1 A7"),
            ("place ship1 c3 c3", "place ship1 C3 C3"),
        ] {
            assert_eq!(typed.parse::<Action>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn a_cell_is_its_column_and_then_its_row() {
        assert_eq!("fire B7".parse(), Ok(Action::Fire(Cell::new(6, 1))));
        assert_eq!(Action::Fire(Cell::new(255, 255)).to_string(), "fire ?256");
    }

    #[test]
    fn a_wrong_action_says_what_is_wrong_with_it() {
        for (typed, why) in [
            ("", "an action is missing"),
            ("shoot B7", "expected `place` or `fire`, not `shoot`"),
            ("fire", "a cell such as B7 is missing"),
            ("fire é7", "expected a cell such as B7, not `é`"),
            ("fire B0", "a row counts from 1"),
            ("fire B7 now", "unexpected `now` at the end"),
            ("place yacht A1 A2", "`yacht` is not a ship"),
            ("place ship0 A1 A1", "a ship is from 1 to 26 cells long"),
            ("place escort A1", "the other end of the ship is missing"),
            ("place escort A1 B2", "the ends of a ship must share a row or a column"),
        ] {
            assert_eq!(typed.parse::<Action>(), Err(Illegal::new(why)));
        }
    }
}

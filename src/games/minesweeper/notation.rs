use std::fmt;
use std::str::FromStr;

use crate::model::{Cell, Illegal, Words};

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `reveal ROW,COL` opens a hidden cell that has no mark.
    Reveal(Cell),
    /// `mark ROW,COL` cycles a hidden cell through flag, question mark and no mark.
    Mark(Cell),
    /// `chord ROW,COL` opens the unmarked neighbours of a number that has as many flags around it.
    Chord(Cell),
}

impl Action {
    /// The cell that it is played on.
    pub fn cell(self) -> Cell {
        let (Self::Reveal(cell) | Self::Mark(cell) | Self::Chord(cell)) = self;
        cell
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reveal(cell) => write!(f, "reveal {cell}"),
            Self::Mark(cell) => write!(f, "mark {cell}"),
            Self::Chord(cell) => write!(f, "chord {cell}"),
        }
    }
}

impl FromStr for Action {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut words = Words::new(text);
        let action = match words.word("an action")? {
            verb if verb.is("reveal") => Self::Reveal,
            verb if verb.is("mark") => Self::Mark,
            verb if verb.is("chord") => Self::Chord,
            verb => {
                let why = format!("expected `reveal`, `mark` or `chord`, not `{verb}`");
                return Err(Illegal::new(why));
            }
        };
        let cell = words.cell()?;
        words.finish().map(|()| action(cell))
    }
}

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::review::{LazyReview, Review};
use super::solver::Clues;
use super::{Action, FirstClick, Grid, Tile};
use crate::model::{Cell, Illegal, Seat};

/// The visible state of a game. It is the same for the player and the spectators.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// How many mines the grid holds in all.
    pub mines: u16,
    /// What is known of each cell.
    pub grid: Grid,
    /// The current phase.
    pub phase: Phase,
    /// The protection of the next reveal: `unprotected` after the first one, and in a loaded save.
    pub protection: FirstClick,
    /// How many more actions may be played. The one after those loses, unless it wins.
    pub actions_left: u32,
    /// The viewer's seat; null for a spectator.
    pub seat: Option<Seat>,
    /// Whether logic alone can finish the grid. It is left out if false.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_guess: bool,
    /// Only after a mine was hit: what the numbers said just before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Review>")]
    pub(super) review: Option<LazyReview>,
}

/// The phase of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Safe cells are still hidden.
    Playing,
    /// Every safe cell is revealed.
    Won,
    /// A mine was revealed, the actions ran out, or the player forfeited.
    Lost,
}

/// Why an action is illegal. Listing the legal actions creates many of these, so the message is
/// only formatted when shown.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Refusal {
    #[error("the game is over")]
    Over,
    #[error("a spectator cannot act")]
    Spectator,
    #[error("{cell} is off the grid, which runs from 0,0 to {corner}")]
    OffTheGrid { cell: Cell, corner: Cell },
    #[error("{0} is already revealed")]
    Revealed(Cell),
    #[error("{0} is marked; remove the mark to reveal it")]
    Marked(Cell),
    #[error("{0} is hidden; you can only chord on a number")]
    NoNumber(Cell),
    #[error("to chord on {cell}, its number ({number}) must equal the flags around it ({flags})")]
    Flags { cell: Cell, number: u8, flags: usize },
    #[error("{0} has no unmarked neighbour left to open")]
    NothingToOpen(Cell),
}

impl View {
    /// The mines minus the flags, right or wrong.
    pub fn counter(&self) -> i32 {
        let flags = self.grid.count(|tile| matches!(tile, Tile::Flag | Tile::WrongFlag));
        i32::from(self.mines) - flags as i32
    }

    pub(super) fn review(&self) -> Option<Review> {
        self.review.as_ref().map(LazyReview::get)
    }

    /// The cell that the review shows as safe. One that a host names off the grid is ignored.
    pub(super) fn missed_safe_cell(&self) -> Option<Cell> {
        self.review()?.safe_cell().filter(|&cell| self.grid.extent().contains(cell))
    }

    /// How many safe cells are still hidden.
    pub(super) fn safe_left(&self) -> usize {
        (self.grid.extent().area() - self.grid.revealed()).saturating_sub(self.mines.into())
    }

    /// The solver's input: the revealed numbers and the mine count, but not the flags.
    pub(super) fn clues(&self) -> Clues {
        Clues::new(self.grid.extent(), self.mines.into(), self.grid.numbers())
    }

    /// What a click on `cell` means: a chord on a number, and a reveal anywhere else.
    pub(super) fn open(&self, cell: Cell) -> Action {
        match self.grid.get(cell) {
            Some(Tile::Number(_)) => Action::Chord(cell),
            _ => Action::Reveal(cell),
        }
    }

    pub(super) fn legal(&self) -> Vec<Action> {
        let on = |cell| [Action::Reveal(cell), Action::Mark(cell), Action::Chord(cell)];
        self.grid.extent().cells().flat_map(on).filter(|&it| self.allows(it).is_ok()).collect()
    }

    pub(super) fn check(&self, action: Action) -> Result<(), Illegal> {
        self.allows(action).map_err(|why| Illegal::new(why.to_string()))
    }

    fn allows(&self, action: Action) -> Result<(), Refusal> {
        let (cell, extent) = (action.cell(), self.grid.extent());
        match (action, self.grid.get(cell)) {
            _ if self.phase != Phase::Playing => Err(Refusal::Over),
            _ if self.seat.is_none() => Err(Refusal::Spectator),
            (_, None) => Err(Refusal::OffTheGrid { cell, corner: extent.cell(extent.area() - 1) }),
            (Action::Chord(_), Some(Tile::Number(number))) => self.allows_chord(cell, number),
            (Action::Chord(_), _) => Err(Refusal::NoNumber(cell)),
            (_, Some(Tile::Hidden)) | (Action::Mark(_), Some(Tile::Flag | Tile::Doubt)) => Ok(()),
            (_, Some(Tile::Flag | Tile::Doubt)) => Err(Refusal::Marked(cell)),
            _ => Err(Refusal::Revealed(cell)),
        }
    }

    fn allows_chord(&self, cell: Cell, number: u8) -> Result<(), Refusal> {
        self.grid.around(cell, Tile::Hidden).next().ok_or(Refusal::NothingToOpen(cell))?;
        let flags = self.grid.around(cell, Tile::Flag).count();
        if flags == usize::from(number) {
            Ok(())
        } else {
            Err(Refusal::Flags { cell, number, flags })
        }
    }
}

//! Positions and shorthands that the tests share.

use serde_json::{Value, json};

use super::rules::Minefield;
use super::{Event, FirstClick, Grid, Minesweeper, Options, View};
use crate::config::Node;
use crate::model::{Extent, Game, Rng, Seat, Viewer};

pub const PLAYER: Seat = Seat::new(0);

pub fn options(changes: Value) -> Options {
    Node::from(changes).read_over_default().unwrap()
}

pub fn start(changes: Value, seed: u64) -> Minesweeper {
    Minesweeper::new(&options(changes), 1, Rng::new(seed)).unwrap()
}

/// An untouched game with no protection. `picture` has rows between spaces, and `*` for a mine.
pub fn with_layout(picture: &str) -> Minesweeper {
    let rows: Vec<_> = picture.split(' ').collect();
    let extent = Extent { rows: rows.len() as u8, cols: rows[0].len() as u8 };
    let cells = extent.cells().zip(rows.iter().flat_map(|row| row.chars()));
    let mines = cells.filter(|&(_, symbol)| symbol == '*').map(|(cell, _)| cell);
    let field = Minefield::with_mines(extent, mines);
    Minesweeper::at(field, Grid::hidden(extent), FirstClick::Unprotected)
}

impl Minesweeper {
    /// Plays actions between semicolons, and gives the events of the last.
    #[track_caller]
    pub(super) fn run(&mut self, actions: &str) -> Vec<Event> {
        let steps = actions.split(';').map(|it| self.apply(PLAYER, &it.parse().unwrap()).unwrap());
        steps.collect::<Vec<_>>().pop().unwrap().events_for(Viewer::Spectator).copied().collect()
    }

    pub(super) fn seen(&self) -> View {
        self.view(Viewer::Seat(PLAYER))
    }

    /// The rows of the view, between spaces.
    pub(super) fn picture(&self) -> String {
        serde_json::from_value::<Vec<String>>(json!(self.seen().grid)).unwrap().join(" ")
    }
}

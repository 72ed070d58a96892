//! Placing ships: the selected ship and its preview.

use ratatui::text::{Line, Span};

use crate::games::battleship::{Action, Battleship, Berth, Ship, View};
use crate::model::{Cell, Game, Illegal};
use crate::tui::screen::{Input, Key, Response, theme};

#[derive(Default)]
pub struct PlacementState {
    /// How many times the player has skipped to the next unplaced ship.
    skipped: usize,
    is_vertical: bool,
}

pub struct Preview {
    pub ship: Ship,
    pub berth: Berth,
    pub error: Option<Illegal>,
}

impl PlacementState {
    /// The ship starts at `cursor`, or as near as the edge allows. None once all are placed.
    pub fn preview(&self, view: &View, cursor: Cell) -> Option<Preview> {
        let ship = view.unplaced().nth(self.skipped.checked_rem(view.unplaced().count())?)?;
        let (length, last_start) = (ship.length(), view.size() - ship.length());
        let berth = if self.is_vertical {
            Berth::down(Cell::new(cursor.row.min(last_start), cursor.col), length)
        } else {
            Berth::across(Cell::new(cursor.row, cursor.col.min(last_start)), length)
        };
        let error = Battleship::check(view, &Action::Place(ship, berth)).err();
        Some(Preview { ship, berth, error })
    }

    pub fn handle_input(&mut self, input: Input) -> Response<Action> {
        match input {
            Input::Press(Key::Char('a')) => return Response::Act(Action::PlaceAuto),
            Input::Press(Key::Char('r')) | Input::RightClick(_) => self.is_vertical ^= true,
            Input::Press(Key::Tab) => self.skipped += 1,
            _ => return Response::Ignored,
        }
        Response::Handled
    }
}

impl Preview {
    pub fn action(&self) -> Action {
        Action::Place(self.ship, self.berth)
    }

    pub fn status_line(&self) -> Line<'static> {
        let mut line =
            Line::from(format!("Place the {} ({} cells). ", self.ship, self.ship.length()));
        line.extend(
            self.error
                .as_ref()
                .map(|why| Span::styled(format!("Not here: {why}."), theme::WARNING)),
        );
        line
    }
}

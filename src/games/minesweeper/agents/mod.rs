//! The built-in agents. They use only the view, and ignore flags.

mod expert;
mod greedy;
mod reveal_queue;
#[cfg(test)]
mod tests;

pub(super) use expert::Expert;
pub(super) use greedy::Greedy;

use super::{Action, Minesweeper, Tile, View};
use crate::model::{Agent, Cell, Context};

/// Reveals any hidden cell.
pub struct Random;

impl Agent<Minesweeper> for Random {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        reveal_action(view, context.rng().choose(&hidden(view)).copied())
    }
}

fn hidden(view: &View) -> Vec<Cell> {
    view.grid.tiles().filter(|(_, tile)| tile.number().is_none()).map(|(cell, _)| cell).collect()
}

/// The next action needed to reveal a cell: first remove any mark that a person left on it.
/// `choice` is `None` only for a forged view.
fn reveal_action(view: &View, choice: Option<Cell>) -> Action {
    let cell = choice.unwrap_or(Cell::new(0, 0));
    match view.grid.get(cell) {
        Some(Tile::Flag | Tile::Doubt) => Action::Mark(cell),
        _ => Action::Reveal(cell),
    }
}

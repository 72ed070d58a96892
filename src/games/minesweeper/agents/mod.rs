//! The built-in players. Each works from its view alone, and trusts no flag.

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

/// The next step toward revealing a cell, which a person may have left marked. Only a false view
/// leaves no choice.
fn reveal_action(view: &View, choice: Option<Cell>) -> Action {
    let cell = choice.unwrap_or(Cell::new(0, 0));
    match view.grid.get(cell) {
        Some(Tile::Flag | Tile::Doubt) => Action::Mark(cell),
        _ => Action::Reveal(cell),
    }
}

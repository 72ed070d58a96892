use std::fmt;

use super::reveal_queue::RevealQueue;
use crate::games::minesweeper::solver::{Clues, Odds, Settings, best_reveals, obvious};
use crate::games::minesweeper::{Action, FirstClick, Minesweeper, View};
use crate::model::{Agent, Cell, Context, SetupError};

/// Plays what the solver finds best.
pub struct Expert {
    settings: Settings,
    queue: RevealQueue,
}

impl Expert {
    pub fn new(settings: Settings) -> Result<Self, SetupError> {
        Ok(Self { settings, queue: RevealQueue::default() })
    }
}

impl Agent<Minesweeper> for Expert {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        self.queue.act(view, || {
            if let Some(cell) = first_reveal(view) {
                context.note("the first cell is safe");
                return vec![cell];
            }
            let clues = view.clues();
            let cells = best_reveals(&clues, &self.settings);
            context.note(fmt::from_fn(|f| describe(&cells, &clues, f)));
            cells
        })
    }
}

/// Writes the agent's note. It recomputes the odds only for a single cell, which may be a guess.
fn describe(cells: &[Cell], clues: &Clues, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let &[cell] = cells else { return write!(f, "found {} safe cells", cells.len()) };
    let is_obvious = !obvious(clues).safe.is_empty();
    let risk = if is_obvious { 0.0 } else { Odds::of(clues).chance(cell).unwrap_or(0.0) };
    if risk > 0.0 {
        write!(f, "guessing; {:.1}% to be a mine", 100.0 * risk)
    } else {
        f.write_str("found 1 safe cell")
    }
}

/// A corner has the fewest neighbours, so it is the most likely to open an area. If an opening is
/// guaranteed, a cell a little way from the corner opens more.
fn first_reveal(view: &View) -> Option<Cell> {
    let extent = view.grid.extent();
    match view.protection {
        FirstClick::Safe => Some(Cell::new(0, 0)),
        FirstClick::Opening => Some(Cell::new((extent.rows / 4).min(3), (extent.cols / 4).min(3))),
        FirstClick::Unprotected => None,
    }
}

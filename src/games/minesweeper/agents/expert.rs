use super::reveal_queue::RevealQueue;
use crate::games::minesweeper::solver::{Settings, best_reveals};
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
    fn act(&mut self, view: &View, _context: &mut Context) -> Action {
        self.queue.act(view, || match first_reveal(view) {
            Some(cell) => vec![cell],
            None => best_reveals(&view.clues(), &self.settings),
        })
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

use super::reveal_action;
use crate::games::minesweeper::{Action, View};
use crate::model::Cell;

/// The cells that an agent plans to reveal, so that it runs the solver once per batch.
#[derive(Default)]
pub struct RevealQueue(Vec<Cell>);

impl RevealQueue {
    /// Reveals the next queued cell. When none is still hidden, calls `think` to refill the queue.
    pub fn act(&mut self, view: &View, think: impl FnOnce() -> Vec<Cell>) -> Action {
        let is_done = |cell: &mut Cell| view.grid.get(*cell).is_none_or(|it| it.number().is_some());
        while self.0.pop_if(is_done).is_some() {}
        if self.0.is_empty() {
            self.0 = think();
        }
        reveal_action(view, self.0.last().copied())
    }
}

use super::reveal_action;
use crate::games::minesweeper::{Action, View};
use crate::model::Cell;

/// The cells that an agent has settled on, so that it thinks once for all of them.
#[derive(Default)]
pub struct RevealQueue(Vec<Cell>);

impl RevealQueue {
    /// Goes on revealing them. Once none is hidden, `think` gives the next ones.
    pub fn act(&mut self, view: &View, think: impl FnOnce() -> Vec<Cell>) -> Action {
        let is_done = |cell: &mut Cell| view.grid.get(*cell).is_none_or(|it| it.number().is_some());
        while self.0.pop_if(is_done).is_some() {}
        if self.0.is_empty() {
            self.0 = think();
        }
        reveal_action(view, self.0.last().copied())
    }
}

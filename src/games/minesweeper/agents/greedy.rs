use super::hidden;
use super::reveal_queue::RevealQueue;
use crate::games::minesweeper::solver::{Obvious, obvious};
use crate::games::minesweeper::{Action, Minesweeper, View};
use crate::model::{Agent, Context};

/// Reveals the cells that a single number proves safe, or else a random cell that is not a proven
/// mine.
#[derive(Default)]
pub struct Greedy(RevealQueue);

impl Agent<Minesweeper> for Greedy {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        self.0.act(view, || {
            let Obvious { safe, mines } = obvious(&view.clues());
            if !safe.is_empty() {
                return safe;
            }
            let mut guesses = hidden(view);
            guesses.retain(|cell| mines.binary_search(cell).is_err());
            context.rng().choose(&guesses).into_iter().copied().collect()
        })
    }
}

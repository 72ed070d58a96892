//! The end of a match, and the choice of playing again.

use actix::{ActorContext, Context};
use tokio::sync::oneshot;

use super::Stdin;
use crate::ui::Text;
use crate::ui::terminal::Next;

pub const QUESTION: &str = "Play again? [y/N] ";

impl Stdin {
    pub(super) fn part(
        &mut self,
        farewell: &Text,
        offers_again: bool,
        next: oneshot::Sender<Next>,
        context: &mut Context<Self>,
    ) {
        (self.on_quit, self.status) = (None, None);
        self.screen.print(farewell);
        if offers_again && self.gathering.is_solitaire && !self.wants_new {
            self.on_choice = Some(next);
        } else {
            self.stop(next, if self.wants_new { Next::Again } else { Next::Leave }, context);
        }
    }

    /// Takes the answer to the question, if both are there.
    pub(super) fn take_choice(&mut self, context: &mut Context<Self>) {
        let Some(input) = self.input.take_if(|_| self.on_choice.is_some()) else { return };
        self.flush();
        self.screen.echo(input.text());
        let choice = match input.text().to_lowercase().as_str() {
            "y" | "yes" | "new" => Next::Again,
            "" | "n" | "no" | "quit" => Next::Leave,
            _ => {
                self.screen.print(&Text::warning("the game is over; answer y or n"));
                return self.read_next();
            }
        };
        if let Some(next) = self.on_choice.take() {
            self.stop(next, choice, context);
        }
    }

    /// No line has been read ahead, so the next match's terminal misses none.
    fn stop(&mut self, next: oneshot::Sender<Next>, choice: Next, context: &mut Context<Self>) {
        self.flush();
        next.send(choice).ok();
        context.stop();
    }
}

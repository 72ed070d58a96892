//! The end of a match, and the choice of playing again.

use actix::{ActorContext, Context};

use super::Stdin;
use crate::text::Text;
use crate::tui::terminal::{Next, Quit};
use crate::tui::window::mode::{self, Stream};

pub const QUESTION: &str = "Play again? [y/N] ";

impl Stdin {
    pub(super) fn part(&mut self, farewell: &Text, lingers: bool, context: &mut Context<Self>) {
        let has_quit = self.on_quit.take().is_none();
        self.status = None;
        let asks = if self.display.is_some() {
            mode::print(Stream::Out, format!("{farewell:#}"));
            !has_quit
        } else {
            self.printer.print(farewell);
            self.gathering.is_solitaire && self.gathering.can_repeat
        };
        match self.wants_new {
            false if lingers && asks => self.is_parting = true,
            false => self.stop(Next::Leave, context),
            true => self.stop(Next::Again, context),
        }
    }

    /// Takes a person's wish, which may come before the match is known to have ended.
    pub(super) fn grant(&mut self, wish: Next, context: &mut Context<Self>) {
        match wish {
            _ if self.is_parting => self.stop(wish, context),
            Next::Again => self.wants_new = true,
            Next::Leave => {
                self.wants_new = false;
                self.quit(Quit::Asked);
            }
        }
    }

    /// Takes the answer to the question, if both are there.
    pub(super) fn take_choice(&mut self, context: &mut Context<Self>) {
        let Some(input) = self.input.take_if(|_| self.is_parting) else { return };
        self.flush(context);
        self.printer.echo(input.text());
        match input.text().to_lowercase().as_str() {
            "y" | "yes" | "new" => self.stop(Next::Again, context),
            "" | "n" | "no" | "quit" => self.stop(Next::Leave, context),
            _ => {
                self.printer.print(&Text::warning("the game is over; answer y or n"));
                self.read_next();
            }
        }
    }

    /// No line has been read ahead, so the next match's terminal misses none.
    fn stop(&mut self, choice: Next, context: &mut Context<Self>) {
        self.is_parting = false;
        self.on_choice.take().map(|on_choice| on_choice.send(choice));
        context.stop();
    }
}

//! What becomes of a line of input.

use std::time::Duration;

use actix::{AsyncContext, Context, Handler};

use super::Stdin;
use crate::model::Seat;
use crate::text::Text;
use crate::tui::terminal::focus::Focus;
use crate::tui::terminal::privacy::Privacy;
use crate::tui::terminal::typed::Typed;
use crate::tui::terminal::{Command, FromTerminal, Quit};

/// How long a typed `quit` waits for the action before it to be confirmed.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

impl Handler<Typed> for Stdin {
    type Result = ();

    fn handle(&mut self, input: Typed, context: &mut Context<Self>) {
        if input != Typed::End {
            self.printer.note_typed();
        }
        if self.printer.is_interactive && matches!(input, Typed::Quit | Typed::End) {
            context.run_later(QUIT_PATIENCE, |this, _| this.quit(Quit::Asked));
        }
        self.input = Some(input);
        self.settle(context);
    }
}

impl Stdin {
    /// Says whether there was a line that could be used now.
    pub(super) fn use_input(&mut self, context: &mut Context<Self>) -> bool {
        if !self.input.as_ref().is_some_and(|input| self.can_use(input)) {
            return false;
        }
        // A line that was typed ahead is shown after its question.
        self.flush(context);
        if let Some(input) = self.input.take() {
            self.printer.echo(input.text());
            self.privacy
                .iter_mut()
                .filter(|_| self.focus.holder().is_some())
                .for_each(Privacy::note_entry);
            self.obey(input);
        }
        true
    }

    /// Whether `input` has a meaning now. If not it waits, so that a script's lines are each taken
    /// at their question, and its `quit` comes after its last action.
    fn can_use(&self, input: &Typed) -> bool {
        let (is_typed, is_networked) = (self.printer.is_interactive, self.gathering.is_networked);
        let is_early = self.people.len() < self.gathering.people;
        match input {
            _ if self.is_over() || is_early => false,
            Typed::Quit | Typed::End if self.is_stalled => true,
            _ if self.is_waiting => is_typed && self.is_stalled,
            _ if self.focus.is_asking() || matches!(self.focus, Focus::Covered(_)) => true,
            _ if self.next_person().is_some() => false,
            Typed::Entry(_) => is_typed && is_networked,
            _ => is_typed || is_networked,
        }
    }

    fn obey(&mut self, input: Typed) {
        let refusal = match (input, &self.focus) {
            (Typed::Quit | Typed::End, _) => return self.quit(Quit::Asked),
            _ if self.is_waiting => Some("your last entry still waits for the link"),
            (Typed::New, _) if !self.gathering.is_solitaire => {
                Some("`new` is for a game of one seat that you started; `resign` ends this match")
            }
            (Typed::New, _) => {
                self.wants_new = true;
                return self.send(Seat::new(0), FromTerminal::Command(Command::Resign));
            }
            (Typed::Entry(_), &Focus::HandOver(seat)) => {
                self.focus = Focus::Held(seat);
                let withheld = self.privacy.as_mut().map(|privacy| privacy.uncover(seat));
                self.printer.print(&withheld.unwrap_or_default());
                None
            }
            (Typed::Entry(_), Focus::Covered(_)) => None,
            (Typed::Entry(entry), _) if entry.is_empty() => None,
            (Typed::Entry(entry), &Focus::Asked(seat, _)) => {
                self.send(seat, FromTerminal::Entry(entry));
                None
            }
            (Typed::Entry(_), _) => Some("it is not your turn yet"),
            (Typed::Command(Command::Resign), focus)
                if focus.holder().is_none() && self.people.len() > 1 =>
            {
                Some("several people play here; resign on your own turn")
            }
            (Typed::Command(command), focus) => {
                if let Some(seat) = focus.holder().or(self.people.keys().next().copied()) {
                    self.send(seat, FromTerminal::Command(command));
                }
                None
            }
        };
        if let Some(why) = refusal {
            self.printer.print(&Text::warning(why));
        }
        self.read_next();
    }
}

//! What a person types in the console.

use std::time::Instant;

use actix::{Context, Handler};

use super::{Awaited, Human};
use crate::model::{Game, Illegal};
use crate::runtime::Request;
use crate::text::{Reply, Text};
use crate::tui::terminal::{Command, FromTerminal, Question, ToTerminal};

impl<G: Game> Handler<FromTerminal> for Human<G> {
    type Result = ();

    fn handle(&mut self, message: FromTerminal, context: &mut Context<Self>) {
        self.guarded(context, |this, context| match message {
            FromTerminal::Focus => {
                this.start_clock();
                if this.seeing.is_some() { this.play_unasked() } else { this.converse(None) }
            }
            FromTerminal::Entry(entry) => this.converse(Some(&entry)),
            FromTerminal::Command(command) => this.obey(command),
            FromTerminal::Input(input) => this.take_input(input, context),
            FromTerminal::Hurry => this.hurry(context),
            FromTerminal::Draw(canvas) => this.draw(canvas),
        });
    }
}

impl<G: Game> Human<G> {
    fn start_clock(&mut self) {
        if let Some(turn) = &mut self.turn
            && let Some(left) = turn.prompt.time_left
        {
            turn.deadline = Instant::now().checked_add(left);
            self.say(Request::RunClock);
        }
    }

    /// Gives the dialogue an entry or, with none, has it begin.
    fn converse(&mut self, entry: Option<&str>) {
        let (Some(turn), Some(view), Some(seat)) =
            (&self.turn, &self.view, self.narrator.viewer.seat())
        else {
            return self.answer(Text::new());
        };
        let (id, deadline) = (turn.prompt.id, turn.deadline);
        let reply = self.narrator.converse(view, entry);
        match reply.and_then(|reply| checked::<G>(view, reply)) {
            Ok(Reply::Ask { lead, question: text }) => {
                self.terminal.send(ToTerminal::Ask {
                    seat,
                    lead,
                    question: Question { text, deadline },
                });
            }
            Ok(Reply::Act(action)) => {
                self.request(Request::Act { id, action: Ok(action) }, Awaited::Action);
            }
            Err(why) if entry.is_some() => self.answer(Text::warning(why)),
            Err(why) => {
                self.terminal.send(ToTerminal::Fail(format!("the game's console failed: {why}")))
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match (command, &self.view) {
            (Command::Help, view) => {
                let help = view.as_ref().map(|view| self.narrator.help(view));
                let mut help = help.unwrap_or_else(|| "The match has not started yet.".into());
                help.append(commands::<G>().into());
                self.announce(help);
                self.answer(Text::new());
            }
            (_, None) => self.answer(Text::warning("the match has not started; `quit` leaves it")),
            (Command::Resign, _) => self.request(Request::Resign, Awaited::Forfeit),
            (Command::Claim, _) => self.request(Request::Claim, Awaited::Forfeit),
        }
    }
}

fn commands<G: Game>() -> &'static str {
    if *G::seats().end() == 1 {
        "At any question: `help`, `quit` (saves), `resign`, and `new` (resigns, and starts afresh)."
    } else {
        "At any question: `help`, `quit` (saves), `resign`, and `claim` (makes whoever is gone forfeit)."
    }
}

fn checked<G: Game>(view: &G::View, reply: Reply<G::Action>) -> Result<Reply<G::Action>, Illegal> {
    if let Reply::Act(action) = &reply {
        G::check(view, action)?;
    }
    Ok(reply)
}

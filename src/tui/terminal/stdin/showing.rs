//! What becomes of what people and spectators send.

use actix::{Context, Handler};

use super::{Person, Progress, Stdin};
use crate::model::Seat;
use crate::text::Text;
use crate::tui::terminal::focus::Focus;
use crate::tui::terminal::privacy::Privacy;
use crate::tui::terminal::{FromTerminal, Next, Quit, Step, ToTerminal, Turn};

impl Handler<ToTerminal> for Stdin {
    type Result = ();

    fn handle(&mut self, message: ToTerminal, context: &mut Context<Self>) {
        match message {
            ToTerminal::Attend { seat, name, mailbox } => {
                // A guest who joins anew before the start may get another seat.
                self.people.retain(|_, person| person.mailbox != mailbox);
                self.people.insert(seat, Person { name, mailbox, wants_focus: false });
            }
            ToTerminal::Step(step) => self.step(step),
            ToTerminal::Ask { seat, lead, question } => {
                self.is_waiting = false;
                if self.focus.holder() == Some(seat) {
                    self.tell(seat, lead);
                    self.focus = Focus::Asked(seat, question);
                }
            }
            ToTerminal::Answer { seat, text } => {
                self.is_waiting = false;
                self.tell(seat, text);
                if self.wants_new && !self.is_over() {
                    self.wants_new = false;
                    self.read_next();
                }
            }
            ToTerminal::Announce(text) => self.announce(&text),
            ToTerminal::Status { line, is_stalled } => {
                (self.status, self.is_stalled) = (Some(line), is_stalled);
            }
            ToTerminal::Fail(reason) => {
                self.quit(Quit::Failed(reason));
                self.grant(Next::Leave, context);
            }
            ToTerminal::Changed(person) => {
                self.display.as_mut().map(|display| display.person.get_or_insert(person));
            }
            ToTerminal::Drawn(canvas) => {
                self.take_picture(*canvas, context);
                return self.settle(context);
            }
            ToTerminal::Hurry => {
                self.people.values().for_each(|person| person.mailbox.do_send(FromTerminal::Hurry));
            }
            ToTerminal::Wish(wish) => self.grant(wish, context),
            ToTerminal::Close { farewell, lingers } => {
                self.release();
                self.part(&farewell, lingers, context);
            }
        }
        self.refresh(context);
    }
}

impl Stdin {
    fn step(&mut self, Step { viewer, number, told, is_public, to_act, turn }: Step) {
        let is_new = self.progress.is_none_or(|progress| number > progress.step);
        if is_new || self.people.len() <= 1 {
            self.progress = Some(Progress { step: number, to_act });
        }
        if let Some(seat) = viewer.seat().filter(|_| turn != Turn::Continues) {
            self.people.entry(seat).and_modify(|person| person.wants_focus = turn == Turn::Opens);
            if self.focus.holder() == Some(seat) {
                self.focus = Focus::Held(seat);
                self.printer.retract_footer();
            }
        }
        match viewer.seat() {
            Some(seat) if !is_public && self.privacy.is_some() => self.tell(seat, told),
            _ if is_new || self.people.len() <= 1 => self.announce(&told),
            _ => {}
        }
        if self.focus.seat().is_some_and(|seat| !self.to_act().contains(seat)) {
            self.release();
        }
    }

    fn announce(&mut self, text: &Text) {
        if let Some(display) = &mut self.display {
            return display.news.add(text);
        }
        self.privacy.iter_mut().for_each(|privacy| privacy.note_public(text));
        self.printer.print(text);
    }

    /// Shows text that is for one person alone, now or once they have the terminal.
    fn tell(&mut self, seat: Seat, text: Text) {
        let shown = match &mut self.privacy {
            _ if self.display.is_some() => return,
            Some(privacy) => privacy.filter(seat, text),
            None => text,
        };
        self.printer.print(&shown);
    }

    fn release(&mut self) {
        self.focus = Focus::Free;
        self.printer.retract_footer();
        if let Some(recent) = self.privacy.as_mut().and_then(Privacy::cover) {
            self.printer.clear();
            self.printer.print(&recent);
        }
    }
}

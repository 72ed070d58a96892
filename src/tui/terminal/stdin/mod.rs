//! The actor that owns the terminal.

mod displaying;
mod parting;
mod reading;
mod showing;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use actix::{Actor, AsyncContext, Context, Recipient, SpawnHandle};
use displaying::Display;
use tokio::sync::oneshot;

use super::focus::Focus;
use super::printer::Printer;
use super::privacy::Privacy;
use super::typed::{Reader, Typed};
use super::{Face, FromTerminal, Gathering, Next, Question, Quit};
use crate::model::{Name, Seat, Seats};
use crate::text::Text;

/// Longer than the gap in a double key press, and than the wait before a held key repeats.
const HAND_OVER_PAUSE: Duration = Duration::from_millis(700);

/// Owns the terminal, in and out. The lowest prompted person keeps it until no longer prompted.
pub struct Stdin {
    gathering: Gathering,
    /// Present on a full screen, where the printer and the reader are not used.
    display: Option<Display>,
    invitation: Text,
    printer: Printer,
    reader: Option<Reader>,
    /// The one line that has been read and not yet used.
    input: Option<Typed>,
    people: BTreeMap<Seat, Person>,
    focus: Focus,
    hand_over_timer: Option<SpawnHandle>,
    /// Whether a person owes an answer to what it was sent.
    is_waiting: bool,
    /// As of the latest step. None before the first.
    progress: Option<Progress>,
    /// Only where several people have secrets.
    privacy: Option<Privacy>,
    status: Option<String>,
    is_stalled: bool,
    /// Taken when the terminal stops asking and reading.
    on_quit: Option<oneshot::Sender<Quit>>,
    /// Whether the match is being given up for another. No line is read ahead meanwhile.
    wants_new: bool,
    /// Whether the match has ended, and the people are to say what follows.
    is_parting: bool,
    on_choice: Option<oneshot::Sender<Next>>,
}

struct Person {
    name: Name,
    mailbox: Recipient<FromTerminal>,
    wants_focus: bool,
}

#[derive(Clone, Copy)]
struct Progress {
    step: u64,
    to_act: Seats,
}

impl Stdin {
    pub fn new(
        gathering: Gathering,
        invitation: Text,
        on_quit: oneshot::Sender<Quit>,
        on_choice: oneshot::Sender<Next>,
    ) -> Self {
        Self {
            gathering,
            display: None,
            invitation,
            printer: Printer::new(),
            reader: None,
            input: None,
            people: BTreeMap::new(),
            focus: Focus::Free,
            hand_over_timer: None,
            is_waiting: false,
            progress: None,
            privacy: (gathering.has_secrets && gathering.people > 1).then(Privacy::default),
            status: None,
            is_stalled: false,
            on_quit: Some(on_quit),
            wants_new: false,
            is_parting: false,
            on_choice: Some(on_choice),
        }
    }

    fn is_over(&self) -> bool {
        self.progress.is_some_and(|progress| progress.to_act.is_empty())
    }

    fn read_next(&self) {
        self.reader.iter().for_each(Reader::read_next);
    }

    fn to_act(&self) -> Seats {
        self.progress.map_or(Seats::NONE, |progress| progress.to_act)
    }

    /// Whose turn at the terminal it is.
    fn next_person(&self) -> Option<Seat> {
        let lowest = || self.to_act().iter().find(|seat| self.people.contains_key(seat));
        self.focus.seat().or_else(lowest)
    }

    fn grant_focus(&mut self, context: &mut Context<Self>) {
        let Some(seat) = self.next_person() else { return };
        let Some(person) = self.people.get_mut(&seat).filter(|person| person.wants_focus) else {
            return;
        };
        match self.focus {
            Focus::Covered(_) | Focus::HandOver(_) => {}
            Focus::Free if self.privacy.is_some() && self.printer.is_interactive => {
                self.focus = Focus::Covered(seat);
                self.pause_hand_over(context);
            }
            Focus::Free if self.privacy.is_some() => self.focus = Focus::HandOver(seat),
            Focus::Free | Focus::Held(_) | Focus::Asked(..) => {
                person.wants_focus = false;
                self.focus = Focus::Held(seat);
                self.send(seat, FromTerminal::Focus);
            }
        }
    }

    /// Starts the pause before a hand-over can be confirmed, or starts it again.
    fn pause_hand_over(&mut self, context: &mut Context<Self>) {
        self.hand_over_timer.take().map(|timer| context.cancel_future(timer));
        self.hand_over_timer = Some(context.run_later(HAND_OVER_PAUSE, |this, context| {
            if let Focus::Covered(seat) = this.focus {
                this.focus = Focus::HandOver(seat);
            }
            this.refresh(context);
        }));
    }

    fn send(&mut self, seat: Seat, message: FromTerminal) {
        if let Some(person) = self.people.get(&seat) {
            person.mailbox.do_send(message);
            match &mut self.display {
                Some(display) => display.person = Some(person.mailbox.clone()),
                None => self.is_waiting = true,
            }
        }
    }

    fn quit(&mut self, quit: Quit) {
        self.on_quit.take().map(|on_quit| on_quit.send(quit));
    }

    /// Does all that the last message has made possible.
    fn settle(&mut self, context: &mut Context<Self>) {
        while self.on_quit.is_some() {
            if !self.is_waiting {
                self.grant_focus(context);
            }
            if !self.use_input(context) {
                break;
            }
        }
        self.take_choice(context);
        self.printer.forget_echo();
        self.flush(context);
    }

    /// Writes what is pending. In the console, the status line and the open question go below it.
    fn flush(&mut self, context: &mut Context<Self>) {
        let written = if self.display.is_some() {
            self.repaint(context)
        } else {
            let question = self.question().filter(|_| !self.is_waiting && self.on_quit.is_some());
            let question = question.or(self.is_parting.then(|| parting::QUESTION.into()));
            self.printer.flush(self.status.as_deref(), question.as_deref())
        };
        if written.is_err() {
            self.grant(Next::Leave, context);
        }
    }

    fn question(&self) -> Option<String> {
        let name = &self.people.get(&self.focus.seat()?)?.name;
        Some(match &self.focus {
            Focus::HandOver(_) => format!("Pass the terminal to {name}. Press Enter when ready: "),
            Focus::Asked(_, Question { text, deadline: None }) => format!("[{name}] {text}: "),
            Focus::Asked(_, Question { text, deadline: Some(deadline) }) => {
                let left = deadline.saturating_duration_since(Instant::now()).as_secs_f64();
                let left = humantime::format_duration(Duration::from_secs(left.round() as u64));
                format!("[{name}, {left} left] {text}: ")
            }
            Focus::Free | Focus::Covered(_) | Focus::Held(_) => return None,
        })
    }
}

impl Actor for Stdin {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        match self.gathering.face {
            Face::Screen => match Display::open(context) {
                Ok(display) => self.display = Some(display),
                Err(error) => self.quit(Quit::Failed(format!(
                    "cannot open the full screen: {error}; use --console"
                ))),
            },
            Face::Console if self.gathering.people > 0 => {
                self.reader = Some(Reader::start(context.address().recipient()));
            }
            Face::Console => {}
        }
    }
}

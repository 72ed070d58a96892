use std::time::Instant;

use actix::{Message, Recipient};

use super::Next;
use crate::model::{Name, Seat, Seats, Viewer};
use crate::text::Text;
use crate::tui::screen::{Canvas, Input};

#[derive(Message)]
#[rtype(result = "()")]
pub enum ToTerminal {
    /// A person has a seat. A spectator says nothing before its first step.
    Attend {
        seat: Seat,
        name: Name,
        mailbox: Recipient<FromTerminal>,
    },
    Step(Step),
    /// Answers a [`FromTerminal`] with a new question.
    Ask {
        seat: Seat,
        lead: Text,
        question: Question,
    },
    /// Answers a [`FromTerminal`] with no new question. An open one is asked again.
    Answer {
        seat: Seat,
        text: Text,
    },
    /// Text that anyone may see.
    Announce(Text),
    /// The network's status line. While it is stalled, an answer may take very long.
    Status {
        line: String,
        is_stalled: bool,
    },
    /// The dialogue cannot go on, for this reason.
    Fail(String),
    /// This person's picture is out of date.
    Changed(Recipient<FromTerminal>),
    /// Answers [`FromTerminal::Draw`].
    Drawn(Box<Canvas>),
    /// A person skips the pauses between actions, for everyone at the terminal.
    Hurry,
    /// A person at the full screen wants to go.
    Wish(Next),
    /// The match has ended.
    Close {
        farewell: Text,
        lingers: bool,
    },
}

/// One update of the match, as one viewer sees it.
pub struct Step {
    pub viewer: Viewer,
    /// The same for all viewers, so that a public step is told once.
    pub number: u64,
    pub told: Text,
    pub is_public: bool,
    pub to_act: Seats,
    pub turn: Turn,
}

/// What a step does to the viewer's prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Opens,
    Continues,
    None,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub deadline: Option<Instant>,
}

/// In the console, each of these gets exactly one `Ask` or `Answer`, and no more input is read
/// until then.
#[derive(Message)]
#[rtype(result = "()")]
pub enum FromTerminal {
    /// The person has the terminal, and may be asked.
    Focus,
    Entry(String),
    Command(Command),
    /// These three come only from a full screen.
    Input(Input),
    Draw(Box<Canvas>),
    Hurry,
}

/// A word that works in every game, at any question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Resign,
    Claim,
}

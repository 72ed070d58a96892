//! What a player sends to a coordinator, or to its proxy.

use std::sync::Arc;

use actix::{Message, Recipient};

use super::{Panic, ToPlayer};
use crate::erased::AnyAction;
use crate::journal::{AgentOutput, Explanation, TokenHash};
use crate::model::{Forfeit, Name, Presence, Seat};

/// How every player and spectator enters a match: a person, an agent or a remote client.
#[derive(Message)]
#[rtype(result = "()")]
pub struct JoinMatch {
    pub player: Recipient<ToPlayer>,
    pub kind: JoinKind,
    pub subscription: Subscription,
}

#[derive(Clone, Debug)]
pub enum JoinKind {
    /// Takes a seat that the journal already gives to this player.
    Assigned(Seat),
    /// Takes a free seat, which the token then holds.
    FreeSeat {
        seat: Seat,
        name: Option<Name>,
        token: TokenHash,
    },
    /// Returns to the seat that the token holds.
    Rejoin(TokenHash),
    Watch,
}

/// Which updates a player wants. Views that nobody wants are not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subscription {
    All,
    /// All, each with every seat's clock.
    WithClocks,
    /// All, and the output of the host's own agents. Only the host's terminal may ask for it.
    WithOutput,
    /// Those that prompt it or report a forfeit.
    Prompts,
}

/// Identifies a session, so that messages from a replaced one are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SessionId(u64);

impl SessionId {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct FromPlayer {
    pub session: SessionId,
    pub request: Request,
    /// What came with an action.
    pub output: Option<Box<AgentOutput>>,
}

pub enum Request {
    /// Answers the prompt `id`.
    Act {
        id: u64,
        action: Result<AnyAction, InvalidAction>,
    },
    Resign,
    /// Makes the disconnected seats forfeit.
    Claim,
    /// The player has failed, and can never answer again.
    Forfeit(Forfeit, Box<Explanation>),
    SetExplainer(Explainer),
    /// The game's own code panicked in the player's actor, which ends the match.
    GameFailed(Panic),
    /// The host could not run the player, for this reason, which suspends the match.
    HostFailed(String),
    Presence(Presence),
    /// The player has looked at a hint, so a win sets no record.
    UsedHint,
    /// The player cannot start on its prompt yet: it waits for the terminal, or for a thread.
    HoldClock,
    RunClock,
    /// Stops the match and its clocks. Only the one person in a match sends it.
    Pause,
    Resume,
}

/// Adds what only the player knows, such as its standard error, to any forfeit of its seat.
pub type Explainer = Arc<dyn Fn(Forfeit, &mut Explanation) + Send + Sync>;

/// An action that does not parse or is illegal.
#[derive(Clone, Debug)]
pub struct InvalidAction {
    pub text: String,
    pub reason: String,
}

impl From<InvalidAction> for Explanation {
    fn from(InvalidAction { text, reason }: InvalidAction) -> Self {
        Self { received: Some(text), reason: Some(reason), ..Self::default() }
    }
}

/// Sends one session's requests to its coordinator, whether that is local or not.
#[derive(Clone)]
pub struct CoordinatorHandle {
    session: SessionId,
    recipient: Recipient<FromPlayer>,
    wants_output: bool,
}

impl CoordinatorHandle {
    pub(super) fn new(session: SessionId, recipient: Recipient<FromPlayer>) -> Self {
        Self { session, recipient, wants_output: false }
    }

    /// A handle to an actor that takes the coordinator's place for one player.
    pub fn proxy(recipient: Recipient<FromPlayer>) -> Self {
        Self::new(SessionId::default(), recipient)
    }

    #[must_use]
    pub fn wanting_output(self, wants_output: bool) -> Self {
        Self { wants_output, ..self }
    }

    /// Whether the output of an action is kept or shown. If not, a player need not make any.
    pub fn wants_output(&self) -> bool {
        self.wants_output
    }

    pub fn send(&self, request: Request) {
        self.send_with(request, None);
    }

    pub fn send_with(&self, request: Request, output: Option<Box<AgentOutput>>) {
        self.recipient.do_send(FromPlayer { session: self.session, request, output });
    }
}

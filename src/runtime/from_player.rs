//! What a player tells a coordinator, or its stand-in.

use std::sync::Arc;

use actix::{Message, Recipient};

use super::{Panic, ToPlayer};
use crate::journal::{Explanation, TokenHash};
use crate::model::{Forfeit, Game, Name, Presence, Seat};

/// Brings a player to a match.
#[derive(Message)]
#[rtype(result = "()")]
pub struct JoinMatch<G: Game> {
    pub player: Recipient<ToPlayer<G>>,
    pub arrival: JoinKind,
    pub subscription: Subscription,
}

#[derive(Clone, Debug)]
pub enum JoinKind {
    /// For a seat that the journal already gives to this player.
    Expected(Seat),
    /// For a free seat, which the token then holds.
    Join {
        seat: Seat,
        name: Option<Name>,
        token: TokenHash,
    },
    Return(TokenHash),
    Watch,
}

/// Which updates a player wants. Views that nobody wants are not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subscription {
    All,
    /// Those that prompt it or tell of a forfeit.
    Prompts,
}

/// Tells one stay of a player from any other, so that a replaced player is not heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SessionId(pub(super) u64);

#[derive(Message)]
#[rtype(result = "()")]
pub struct FromPlayer<G: Game> {
    pub session: SessionId,
    pub request: Request<G>,
}

pub enum Request<G: Game> {
    /// Answers the prompt `id`.
    Act {
        id: u64,
        action: Result<G::Action, InvalidAction>,
    },
    Resign,
    /// Makes the seats that are gone forfeit.
    Claim,
    /// The player can never answer again.
    Forfeit(Forfeit, Box<Explanation>),
    /// Gives the means to add what only the player knows to any forfeit of its seat.
    Explainer(Explainer),
    /// The game's own code failed in the player's hands, which ends the match.
    GameFailed(Panic),
    Presence(Presence),
    /// The player cannot start on its prompt yet: it waits for the terminal, or for a thread.
    HoldClock,
    RunClock,
    /// Stops the match and its clocks, or lets them go on. Only the host's own person asks for it.
    Pause(bool),
}

pub type Explainer = Arc<dyn Fn(Forfeit, &mut Explanation) + Send + Sync>;

/// Text that is not in the game's notation. It is refused like any illegal action.
#[derive(Clone, Debug)]
pub struct InvalidAction {
    pub text: String,
    pub reason: String,
}

/// A player's way to its coordinator, whether that is local or not.
#[derive(Clone)]
pub struct CoordinatorHandle<G: Game> {
    session: SessionId,
    recipient: Recipient<FromPlayer<G>>,
}

impl<G: Game> CoordinatorHandle<G> {
    pub fn new(session: SessionId, recipient: Recipient<FromPlayer<G>>) -> Self {
        Self { session, recipient }
    }

    pub fn say(&self, request: Request<G>) {
        self.recipient.do_send(FromPlayer { session: self.session, request });
    }
}

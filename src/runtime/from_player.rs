//! What a player tells a coordinator, or its stand-in.

use std::sync::Arc;

use actix::{Message, Recipient};

use super::{Panic, ToPlayer};
use crate::journal::{Explanation, TokenHash};
use crate::model::{Forfeit, Game, Name, Presence, Seat};

/// Brings a player to a match.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Arrive<G: Game> {
    pub player: Recipient<ToPlayer<G>>,
    pub arrival: Arrival,
    pub attention: Attention,
}

#[derive(Clone, Debug)]
pub enum Arrival {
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
pub enum Attention {
    Everything,
    /// Those that prompt it or tell of a forfeit.
    Prompts,
}

/// Tells one stay of a player from any other, so that a replaced player is not heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub(super) u64);

#[derive(Message)]
#[rtype(result = "()")]
pub struct FromPlayer<G: Game> {
    pub ticket: Ticket,
    pub request: Request<G>,
}

pub enum Request<G: Game> {
    /// Answers the prompt `id`.
    Act {
        id: u64,
        action: Result<G::Action, Unreadable>,
    },
    Resign,
    /// Makes the seats that are gone forfeit.
    Claim,
    /// The player can never answer again.
    Forfeit(Forfeit, Box<Explanation>),
    /// Gives the means to add what only the player knows to any forfeit of its seat.
    Witness(Witness),
    /// The game's own code failed in the player's hands, which ends the match.
    GameFailed(Panic),
    Presence(Presence),
    /// The player cannot start on its prompt yet: it waits for the terminal, or for a thread.
    HoldClock,
    RunClock,
    /// Stops the match and its clocks, or lets them go on. Only the host's own person asks for it.
    Pause(bool),
}

pub type Witness = Arc<dyn Fn(Forfeit, &mut Explanation) + Send + Sync>;

/// Text that is not in the game's notation. It is refused like any illegal action.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub text: String,
    pub reason: String,
}

/// A player's way to its coordinator, whether that is local or not.
#[derive(Clone)]
pub struct Voice<G: Game> {
    ticket: Ticket,
    coordinator: Recipient<FromPlayer<G>>,
}

impl<G: Game> Voice<G> {
    pub fn new(ticket: Ticket, coordinator: Recipient<FromPlayer<G>>) -> Self {
        Self { ticket, coordinator }
    }

    pub fn say(&self, request: Request<G>) {
        self.coordinator.do_send(FromPlayer { ticket: self.ticket, request });
    }
}

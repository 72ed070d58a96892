//! What a coordinator, or its stand-in, tells a player.

use std::sync::Arc;
use std::time::Duration;

use actix::Message;

use super::CoordinatorHandle;
use crate::journal::MatchId;
use crate::model::{Forfeit, Game, Name, Names, Outcome, Presence, Seat, Seats, Viewer};

/// `Seated` comes first, unless the player is turned away. `Over` or `Removed` comes last.
#[derive(Clone, Message)]
#[rtype(result = "()")]
pub enum ToPlayer<G: Game> {
    Seated(Seated<G>),
    /// About another seat.
    Presence {
        seat: Seat,
        name: Name,
        state: Presence,
    },
    Update(Update<G>),
    /// An action in real time is kept for the next tick. It goes to those who want everything.
    InputAccepted,
    Rejected(Rejected),
    /// Why a resignation or a claim has no effect.
    Declined(String),
    /// The state of the link to the match, if there is one.
    Link(LinkStatus),
    Over(Over),
    Removed(LeaveReason),
}

#[derive(Clone)]
pub struct Seated<G: Game> {
    pub id: MatchId,
    pub options: Arc<G::Options>,
    pub viewer: Viewer,
    pub names: Names,
    pub coordinator: CoordinatorHandle<G>,
}

#[derive(Clone)]
pub struct Update<G: Game> {
    pub view: Arc<G::View>,
    pub events: Vec<G::Event>,
    /// Whether everyone is told these same events.
    pub is_public: bool,
    /// The forfeit that caused this update, if one did.
    pub forfeit: Option<(Seat, Forfeit)>,
    pub to_act: Seats,
    /// How many actions of all seats were accepted.
    pub actions: u64,
    /// How many actions of the receiving seat were accepted.
    pub accepted: u64,
    /// Sent once. It stays open through later updates that carry none.
    pub prompt: Option<Prompt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub id: u64,
    pub time_left: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected {
    pub id: u64,
    pub refusal: RejectReason,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectReason {
    Stale,
    NotYourTurn,
    Illegal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Over {
    /// None if the game itself failed.
    pub outcome: Option<Outcome>,
    pub actions: u64,
}

/// Why a player hears no more of a match that is not over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    /// It asked to leave.
    Left,
    /// Another player came with its token.
    Replaced,
    /// The token with which it came is for no seat.
    BadToken,
    /// The match was not filled in time.
    Expired,
    /// The match is saved, to go on later.
    Suspended,
    /// The same, because of an error at the host.
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkStatus {
    /// Whether the host is there.
    pub host: Presence,
    pub activity: Option<Activity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Making sure that the link is alive, before an action is sent.
    Checking,
    /// Connecting again, counted from 1.
    Retry(u32),
}

//! What a coordinator, or its proxy, sends to a player.

use std::sync::Arc;
use std::time::Duration;

use actix::Message;

use super::{CoordinatorHandle, SharedEncoding};
use crate::erased::{AnyOptions, Observation};
use crate::journal::{ActionDetails, MatchId};
use crate::model::{Forfeit, Name, Names, Outcome, Presence, Seat, Seats, Viewer};

/// `Seated` comes first, unless the player is refused. `Over` or `Removed` comes last.
#[derive(Clone, Message)]
#[rtype(result = "()")]
pub enum ToPlayer {
    Seated(Seated),
    /// About another seat.
    Presence {
        seat: Seat,
        name: Name,
        state: Presence,
    },
    Update(Update),
    /// Of an action that the next update shows, for a session that has subscribed to it.
    Output(Arc<ActionDetails>),
    /// In real time, the action is stored for the next tick. It is not sent to a player that
    /// wants only prompts.
    InputAccepted,
    Rejected(Rejection),
    /// The state of the link to the host. Only a proxy sends it.
    Link(LinkStatus),
    Over(Over),
    Removed(LeaveReason),
}

#[derive(Clone)]
pub struct Seated {
    pub id: MatchId,
    pub options: AnyOptions,
    pub viewer: Viewer,
    pub names: Names,
    pub coordinator: CoordinatorHandle,
}

#[derive(Clone)]
pub struct Update {
    pub observation: Observation,
    /// Whether every viewer is told these same events.
    pub is_public: bool,
    /// Whether listing the legal actions may be slow.
    pub is_slow: bool,
    /// The forfeit that caused this update, if one did.
    pub forfeit: Option<(Seat, Forfeit)>,
    pub to_act: Seats,
    /// How many actions of all seats were accepted.
    pub actions: u64,
    /// How many actions of the receiving seat were accepted.
    pub accepted: u64,
    /// Sent once. It stays open through later updates that carry none.
    pub prompt: Option<Prompt>,
    /// By seat, the time left for its action. Present if someone wants them, and any clock counts.
    pub clocks: Option<Arc<[Option<Duration>]>>,
    /// Present if several spectators are sent this same update.
    pub encoding: Option<SharedEncoding>,
}

impl Update {
    pub fn is_forfeit_of(&self, viewer: Viewer) -> bool {
        self.forfeit.is_some_and(|(seat, _)| viewer == Viewer::Seat(seat))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub id: u64,
    pub time_left: Option<Duration>,
}

/// Why a request had no effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// Of the action that answered the prompt `id`.
    Action { id: u64, reason: RejectReason, message: String },
    /// Of a resignation or a claim.
    Request(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectReason {
    Stale,
    NotYourTurn,
    Illegal,
}

impl RejectReason {
    pub fn reject(self, id: u64, message: impl Into<String>) -> Rejection {
        Rejection::Action { id, reason: self, message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Over {
    /// None if the game itself failed.
    pub outcome: Option<Outcome>,
    pub actions: u64,
}

/// Why a player is removed from a match that is not over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    /// It asked to leave.
    Left,
    /// Another session came with its token.
    Replaced,
    /// Its token holds no seat.
    BadToken,
    /// The match was not filled in time.
    Expired,
    /// The match is saved, and can be resumed.
    Suspended,
    /// The same, because of an error at the host.
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkStatus {
    pub host: Presence,
    pub activity: Option<Activity>,
}

impl LinkStatus {
    pub const CONNECTED: Self = Self { host: Presence::Connected, activity: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Pinging the host before an action is sent.
    Checking,
    /// Reconnecting, counted from 1.
    Retry(u32),
}

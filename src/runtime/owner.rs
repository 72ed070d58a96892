//! What passes between a coordinator and whoever runs it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use actix::{Message, Recipient};
use tokio::sync::oneshot;

use super::{LeaveReason, Over, ToPlayer};
use crate::journal::{ForfeitRecord, MatchId};
use crate::model::{Game, Name, Names, Outcome, Seat, Seats};

/// Whoever keeps a list of matches.
#[derive(Clone)]
pub struct Owner {
    pub events: Recipient<MatchEvent>,
    pub action_counter: ActionCounter,
}

/// Counts the actions of any number of matches.
#[derive(Clone, Debug, Default)]
pub struct ActionCounter(Arc<AtomicU64>);

impl ActionCounter {
    pub(super) fn count(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn read(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub enum Control {
    /// Asks for the report, which comes once the match has ended.
    AwaitEnd(oneshot::Sender<Report>),
    /// Puts a match that is not over on the disk, and dismisses its players.
    Suspend,
    /// Dismisses the players and stops the actors, leaving the journal to the operating system.
    /// Until then, players may return to see how the match ended.
    Close,
}

#[derive(Message, Debug)]
#[rtype(result = "()")]
pub enum MatchEvent {
    Filled(MatchId, Seat, Name),
    Freed(MatchId, Seat),
    Ended(MatchId, End),
}

#[derive(Clone, Debug)]
pub struct Report {
    pub names: Names,
    pub actions: u64,
    pub journal: Option<PathBuf>,
    pub end: End,
    /// The lines of a journal that was kept in memory.
    pub transcript: Option<String>,
    /// Those since the match was last started or resumed.
    pub forfeits: Vec<ForfeitRecord>,
    /// The seats that had a prompt to answer when the match was decided.
    pub owing: Seats,
    /// The seats that had an action accepted.
    pub acted: Seats,
}

impl Report {
    /// The report of a match that ran somewhere else, or at another time.
    pub fn secondhand(names: Names, actions: u64, end: End) -> Self {
        Self {
            names,
            actions,
            journal: None,
            end,
            transcript: None,
            forfeits: Vec::new(),
            owing: Seats::NONE,
            acted: Seats::NONE,
        }
    }

    /// The last message to each player.
    pub fn farewell<G: Game>(&self) -> ToPlayer<G> {
        let over = || Over { outcome: self.end.outcome().cloned(), actions: self.actions };
        self.end.dismissal().map_or_else(|| ToPlayer::Over(over()), ToPlayer::Removed)
    }
}

#[derive(Clone, Debug)]
pub enum End {
    Decided(Outcome),
    /// The game itself failed, for this reason, which ends the match with no outcome.
    Failed(String),
    /// Its seats were not filled in time.
    Expired,
    Suspended,
    /// Suspended by this error, such as a journal that could not be written.
    Interrupted(String),
}

impl End {
    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Decided(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// What players are told of a match that ended without being over.
    pub fn dismissal(&self) -> Option<LeaveReason> {
        match self {
            Self::Decided(_) | Self::Failed(_) => None,
            Self::Expired => Some(LeaveReason::Expired),
            Self::Suspended => Some(LeaveReason::Suspended),
            Self::Interrupted(_) => Some(LeaveReason::Interrupted),
        }
    }
}

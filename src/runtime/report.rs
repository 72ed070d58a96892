//! How a match ended.

use std::path::PathBuf;

use super::{ActionTimes, LeaveReason, Over, ToPlayer};
use crate::journal::ForfeitRecord;
use crate::model::{Names, Outcome, Seats};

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
    pub unanswered: Seats,
    /// The seats that had an action accepted.
    pub acted: Seats,
    /// By seat, since the match was last started or resumed. Only a host has them.
    pub times: Vec<ActionTimes>,
}

impl Report {
    /// A report with only what a client or a journal can know.
    pub fn new(names: Names, actions: u64, end: End) -> Self {
        Self {
            names,
            actions,
            journal: None,
            end,
            transcript: None,
            forfeits: Vec::new(),
            unanswered: Seats::NONE,
            acted: Seats::NONE,
            times: Vec::new(),
        }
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
    /// The end of a match that is over, as a client or a journal knows it.
    pub fn over(outcome: Option<Outcome>) -> Self {
        outcome.map_or_else(|| Self::Failed("see the host's log".into()), Self::Decided)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Decided(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// None for a match that is over.
    pub(super) fn leave_reason(&self) -> Option<LeaveReason> {
        match self {
            Self::Decided(_) | Self::Failed(_) => None,
            Self::Expired => Some(LeaveReason::Expired),
            Self::Suspended => Some(LeaveReason::Suspended),
            Self::Interrupted(_) => Some(LeaveReason::Interrupted),
        }
    }

    /// The last message to each player of a match with this many actions.
    pub fn last_message(&self, actions: u64) -> ToPlayer {
        match self.leave_reason() {
            Some(reason) => ToPlayer::Removed(reason),
            None => ToPlayer::Over(Over { outcome: self.outcome().cloned(), actions }),
        }
    }
}

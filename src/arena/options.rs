//! What a caller gives the arena, and what it is told meanwhile.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::{ArchiveError, Bounds, Skipped, Tournament};
use crate::config::{ArenaConfig, ConfigError, HandInError};
use crate::players::{HostFault, PrepareError};

pub struct ArenaOptions {
    pub config: ArenaConfig,
    pub sprt: Option<Bounds>,
    /// The most matches to run at once.
    pub jobs: NonZeroUsize,
    /// What this program is called, for hints that name a command.
    pub command_name: String,
    pub on_event: EventSink,
}

/// It is also called on the threads that run matches.
pub type EventSink = Arc<dyn Fn(ArenaEvent<'_>) + Send + Sync>;

pub enum ArenaEvent<'a> {
    Warning(&'a str),
    Skipped(&'a Skipped),
    /// So many hand-ins now play their first matches, which are not counted.
    TrialStarted {
        hand_ins: usize,
    },
    /// `done` of the `planned` matches are in its folder already.
    Started {
        tournament: &'a Tournament,
        planned: u64,
        done: u64,
        jobs: NonZeroUsize,
    },
    /// The host cannot run as many matches at once as it was asked to.
    FewerJobs {
        jobs: usize,
        reason: &'a str,
    },
    MatchPlayed,
}

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The host could not run a program. No match that this touched is counted.
    #[error("{0}")]
    Host(String),
    #[error("a match could not be played: {0}")]
    Match(ConfigError),
    #[error("interrupted")]
    Interrupted,
}

impl From<HostFault> for ArenaError {
    fn from(fault: HostFault) -> Self {
        Self::Host(fault.to_string())
    }
}

impl From<HandInError> for ArenaError {
    fn from(error: HandInError) -> Self {
        match error {
            HandInError::Unusable(error) => error.into(),
            HandInError::Cache { .. } => Self::Host(error.to_string()),
        }
    }
}

impl From<PrepareError> for ArenaError {
    fn from(error: PrepareError) -> Self {
        match error {
            PrepareError::Program(error) => error.into(),
            PrepareError::Host(fault) => fault.into(),
        }
    }
}

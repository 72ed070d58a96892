//! What a caller gives the arena, and what it is told meanwhile.

use std::fmt::Display;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::watch;

use super::{ArchiveError, Bounds, Entrant, Skipped, Snapshot, Tournament};
use crate::config::{
    ArenaConfig, ConfigError, HandInConfig, HandInError, NatsConfig, ProgramPolicy,
};
use crate::model::Name;
use crate::players::{HostFault, PrepareError};

pub struct ArenaOptions {
    pub config: ArenaConfig,
    pub sprt: Option<Bounds>,
    /// The most matches to run at once.
    pub jobs: NonZeroUsize,
    /// What this program is called, for hints that name a command.
    pub command_name: String,
    pub on_event: EventSink,
    /// It gets the standings at the start, and then at most once a second as they change.
    pub snapshots: Option<watch::Sender<Option<Arc<Snapshot>>>>,
}

#[cfg_attr(not(feature = "nats"), expect(dead_code))]
pub struct WorkerOptions {
    pub nats: NatsConfig,
    /// The programs that it has itself.
    pub hand_ins: HandInConfig,
    pub programs: ProgramPolicy,
    pub fetches_agents: bool,
    /// The most matches to run at once.
    pub jobs: NonZeroUsize,
    pub command_name: String,
    pub on_event: EventSink,
}

/// How a run ended.
pub struct Results {
    pub snapshot: Arc<Snapshot>,
    /// The path of the HTML report, if one was written.
    pub report: Option<PathBuf>,
    /// Why the tournament stopped early, or its report is missing.
    pub error: Option<ArenaError>,
}

/// It is also called on the threads that run matches.
pub type EventSink = Arc<dyn Fn(ArenaEvent<'_>) + Send + Sync>;

/// The outcome of a task that is repeated. A failure is reported once, and not at each attempt.
#[derive(Default)]
pub struct LastFailure(Option<String>);

impl LastFailure {
    pub fn update(&mut self, error: Option<impl Display>, on_event: &EventSink) {
        let line = error.map(|error| format!("warning: {error}"));
        if let Some(new) = line.as_ref().filter(|_| line != self.0) {
            on_event(ArenaEvent::Notice(new));
        }
        self.0 = line;
    }

    pub(super) fn is_some(&self) -> bool {
        self.0.is_some()
    }
}

pub enum ArenaEvent<'a> {
    /// A line for whoever runs it.
    Notice(&'a str),
    Skipped(&'a Skipped),
    /// So many hand-ins now play their first matches, which are not counted.
    TrialStarted {
        hand_ins: usize,
    },
    /// A version that the folder did not have. It is not sent for those of the first run.
    Entered {
        agent: &'a Entrant,
        is_first_version: bool,
    },
    /// The agent has written these files, which are therefore no part of its version.
    OwnWrites {
        agent: &'a Name,
        files: &'a [String],
    },
    /// At the start, and after each change of agents: `done` of the `planned` matches are played.
    Planned {
        tournament: &'a Tournament,
        agents: &'a [Arc<Entrant>],
        planned: u64,
        done: u64,
        /// None if workers play them.
        jobs: Option<NonZeroUsize>,
    },
    /// Under `--watch`, nothing is missing.
    Idle(&'a Snapshot),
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
    #[error("{0}")]
    Broker(String),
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

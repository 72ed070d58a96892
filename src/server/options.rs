//! What a caller gives a server, and what it gets back.

use std::io;
use std::sync::Arc;

use super::ServedGames;
use crate::config::{Limits, Times};
use crate::engine::PreparedMatch;
use crate::journal::{Durability, Journal, JournalError, LogFolder, PasswordHash};
use crate::runtime::{JoinMatch, MatchPolicy};

pub struct ServerOptions {
    pub password: Option<PasswordHash>,
    pub matches: Matches,
    pub on_event: EventSink,
}

pub enum Matches {
    One(Box<SingleMatch>),
    Many(Box<ManyMatches>),
}

/// The caller's match, which clients can only join or watch.
pub struct SingleMatch {
    pub prepared: PreparedMatch,
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    /// The players of its human seats, and any local spectator.
    pub people: Vec<JoinMatch>,
}

/// Matches that clients create. The unfinished ones in `folder` are restored first.
pub struct ManyMatches {
    pub served: ServedGames,
    pub times: Times,
    pub limits: Limits,
    /// Whether ticks wait for every seat.
    pub lockstep: bool,
    pub folder: Option<LogFolder>,
    pub durability: Durability,
}

/// It is called on the threads that run matches, so it must not block.
pub type EventSink = Arc<dyn Fn(ServerEvent) + Send + Sync>;

pub enum ServerEvent {
    /// Why a journal was not restored. It is left as it is.
    Skipped(String),
    /// Clients can now create matches, within these limits.
    Ready {
        restored: usize,
        limits: Limits,
    },
    /// It is not repeated while the server is idle.
    Load {
        matches: usize,
        links: usize,
        moves_per_second: f64,
    },
    Warning(String),
}

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("the match stopped unexpectedly")]
    Stopped,
}

//! What a caller gives a server, and what it gets back.

use std::io;
use std::sync::Arc;

use tokio::sync::oneshot;

use super::{Gateway, LocalMatches, ServedGames};
use crate::config::{Limits, Times};
use crate::journal::{Durability, Hosting, JournalError, LogFolder, PasswordHash};

pub struct ServerOptions {
    pub password: Option<PasswordHash>,
    pub matches: Matches,
    pub on_event: EventSink,
    /// Once clients can come, it is sent the means to let them in by another listener.
    pub on_open: oneshot::Sender<Gateway>,
}

pub enum Matches {
    /// The caller's own matches of this game. It is sent the means to start them.
    Local {
        game: &'static str,
        on_start: oneshot::Sender<LocalMatches>,
    },
    Served(Box<ServedMatches>),
}

/// Matches that clients create. The unfinished ones in `folder` are restored first.
pub struct ServedMatches {
    pub served: ServedGames,
    pub times: Times,
    pub limits: Limits,
    /// For each journal's header.
    pub hosting: Hosting,
    /// Whether to count what only the metrics show.
    pub has_metrics: bool,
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
    /// A client that shows matches to a person has said `hello`.
    DisplayConnected,
    Warning(String),
}

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("the server cannot start: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("the match stopped unexpectedly")]
    Stopped,
}

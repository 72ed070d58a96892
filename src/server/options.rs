//! What a caller gives a server.

use tokio::sync::oneshot;

use super::{EventSink, Gateway, LocalMatches, ServedGames};
use crate::config::{Limits, Times};
use crate::journal::{Durability, Hosting, LogFolder, PasswordHash};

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

//! What a running server tells its caller.

use std::sync::Arc;

use crate::config::Limits;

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

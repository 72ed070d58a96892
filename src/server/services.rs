use actix::Addr;

use super::EventSink;
use super::capacity::Capacity;
use super::lobby::Lobby;
use super::workers::Workers;
use crate::players::Pool;
use crate::runtime::Metrics;

/// The threads, the lobby and the counts that all parts of a server use. Clones share them.
#[derive(Clone)]
pub struct Services {
    pub workers: Workers,
    /// For agents that think, and for whatever else a client may have to wait long for.
    pub pool: Pool,
    /// For the host's own slow work, which must not wait behind agents.
    pub background: Pool,
    pub lobby: Addr<Lobby>,
    pub capacity: Capacity,
    pub metrics: Metrics,
    pub on_event: EventSink,
}

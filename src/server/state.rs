use std::sync::Arc;

use actix::Addr;

use super::capacity::Capacity;
use super::factory::MatchFactory;
use super::lobby::Lobby;
use super::workers::Workers;
use crate::journal::PasswordHash;
use crate::players::Pool;
use crate::wire::LinkLimits;

/// What all the sessions of a server share.
pub struct ServerState {
    pub password: Option<PasswordHash>,
    /// The names for `welcome`.
    pub games: Vec<String>,
    /// None for the host of its own matches, where clients create nothing.
    pub factory: Option<Arc<MatchFactory>>,
    pub link_limits: LinkLimits,
    pub capacity: Capacity,
    pub workers: Workers,
    pub pool: Pool,
    pub lobby: Addr<Lobby>,
}

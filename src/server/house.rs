use std::sync::Arc;

use super::{Capacity, MatchFactory, Workers};
use crate::journal::PasswordHash;
use crate::wire::LinkLimits;

/// What a host offers, and asks of, everyone who connects.
pub struct ServerState {
    pub password: Option<PasswordHash>,
    /// The names that a client is welcomed with.
    pub games: Vec<String>,
    /// None for the host of one match, where clients create nothing.
    pub offer: Option<Arc<MatchFactory>>,
    pub limits: LinkLimits,
    pub capacity: Capacity,
    pub workers: Workers,
}

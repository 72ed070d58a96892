use std::net::IpAddr;
use std::sync::Arc;

use actix::Addr;

use super::EventSink;
use super::capacity::Capacity;
use super::factory::MatchFactory;
use super::handshakes::Handshakes;
use super::lobby::Lobby;
use super::socket_limit::SocketLimit;
use super::workers::Workers;
use crate::journal::PasswordHash;
use crate::players::Pool;
use crate::runtime::Metrics;
use crate::wire::from_host::Error;
use crate::wire::{Code, LinkLimits};

/// What all the sessions of a server share.
pub struct ServerState {
    pub password: Option<PasswordHash>,
    /// The names for `welcome`.
    pub games: Vec<String>,
    pub link_limits: LinkLimits,
    pub handshakes: Handshakes,
    /// For agents that think, and for whatever else a client may have to wait long for.
    pub pool: Pool,
    /// For the host's own slow work, which must not wait behind agents.
    pub(super) background: Pool,
    pub(super) metrics: Metrics,
    /// None for the host of its own matches, where clients create nothing.
    pub(super) factory: Option<Arc<MatchFactory>>,
    pub(super) capacity: Capacity,
    pub(super) workers: Workers,
    pub(super) lobby: Addr<Lobby>,
    pub(super) on_event: EventSink,
}

impl ServerState {
    /// The limit that all listeners share.
    pub fn sockets(&self) -> &SocketLimit {
        &self.capacity.sockets
    }

    /// The slow hash is worked out on the pool, as a job of `address`.
    pub async fn check_password(
        &self,
        address: IpAddr,
        given: Option<String>,
    ) -> Result<(), Error> {
        let Some(hash) = self.password.clone() else { return Ok(()) };
        let given = given.ok_or_else(|| Code::BadPassword.because("this host needs a password"))?;
        let is_right = match hash.verify_quickly(&given) {
            Some(is_right) => is_right,
            None => {
                let pool = self.pool.for_client(Some(address), None);
                pool.compute(move || hash.verify(&given)).await == Some(true)
            }
        };
        if is_right { Ok(()) } else { Err(Code::BadPassword.because("the password is wrong")) }
    }

    /// What clients may create. None if they only join and watch.
    #[cfg(feature = "web")]
    pub fn served(&self) -> Option<&super::ServedGames> {
        self.factory.as_ref().map(|factory| &factory.served)
    }
}

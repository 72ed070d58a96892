use std::net::IpAddr;
use std::sync::Arc;

use super::factory::MatchFactory;
use super::handshakes::Handshakes;
use super::services::Services;
use super::socket_limit::SocketLimit;
use crate::journal::PasswordHash;
use crate::players::Pool;
use crate::wire::from_host::Error;
use crate::wire::{Code, LinkLimits};

/// What all the sessions of a server share.
pub struct ServerState {
    pub password: Option<PasswordHash>,
    /// The names for `welcome`.
    pub games: Vec<String>,
    pub link_limits: LinkLimits,
    pub handshakes: Handshakes,
    /// None for the host of its own matches, where clients create nothing.
    pub(super) factory: Option<Arc<MatchFactory>>,
    pub(super) services: Services,
}

impl ServerState {
    /// The limit that all listeners share.
    pub fn sockets(&self) -> &SocketLimit {
        &self.services.capacity.sockets
    }

    /// For slow work that `address` has asked for.
    pub fn pool_for(&self, address: IpAddr) -> Pool {
        self.services.pool.for_client(Some(address), None)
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
            None => self.pool_for(address).compute(move || hash.verify(&given)).await == Some(true),
        };
        if is_right { Ok(()) } else { Err(Code::BadPassword.because("the password is wrong")) }
    }

    /// What clients may create. None if they only join and watch.
    #[cfg(feature = "web")]
    pub fn served(&self) -> Option<&super::ServedGames> {
        self.factory.as_ref().map(|factory| &factory.served)
    }
}

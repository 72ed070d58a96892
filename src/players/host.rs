use std::net::SocketAddr;

use crate::journal::{JournalError, SavedToken, TokenFile};
use crate::wire::from_host::Seated;
use crate::wire::{Connection, DialError, Dialled, FromHost, Hello, ToHost};

/// A host as its guest knows it: enough to reach it again and again.
#[derive(Clone, Debug)]
pub struct Host {
    pub addresses: Vec<SocketAddr>,
    pub hello: Hello,
}

/// A connection that has just been seated.
pub struct Visit {
    pub transport: Connection<FromHost>,
    pub address: SocketAddr,
    pub seated: Seated,
}

/// Why a guest that was seated cannot play.
#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("the host sent {0}; run the same version of playhouse on both sides")]
    Unreadable(String),
    #[error(transparent)]
    Token(#[from] JournalError),
}

impl Host {
    pub async fn greet(&self) -> Result<Dialled, DialError> {
        Dialled::greet(&self.addresses, self.hello.clone()).await
    }

    /// Connects, and sends a `join` or a `watch`.
    pub async fn visit(&self, request: &ToHost) -> Result<Visit, DialError> {
        let mut dialled = self.greet().await?;
        let seated = dialled.enter(request).await?;
        Ok(Visit::new(dialled, seated))
    }
}

impl Visit {
    pub fn new(dialled: Dialled, seated: Seated) -> Self {
        Self { address: dialled.host, transport: dialled.into_transport(), seated }
    }

    /// Stores the token, if there is one, under the name that the guest gave.
    pub(super) fn keep_in(&self, file: &mut TokenFile, host: &Host) -> Result<(), JournalError> {
        let Some(token) = self.seated.token.clone() else { return Ok(()) };
        if file.seat().is_some_and(|kept| kept.token == token) {
            return Ok(());
        }
        let (id, name) = (self.seated.id.clone(), host.hello.name.clone());
        file.keep(SavedToken { host: self.address, id, name, token })
    }
}

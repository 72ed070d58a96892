use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::capacity::Permit;
use super::session::Session;
use super::state::ServerState;
use crate::wire::{Connection, Incoming, Socket};

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Lets clients into a running server. All listeners share its limits.
#[derive(Clone)]
pub struct Gateway {
    server: Arc<ServerState>,
    sockets: Arc<Semaphore>,
}

/// Counts a socket against the server's limits until it is dropped.
pub struct SocketPermit {
    pub address: IpAddr,
    _permits: (OwnedSemaphorePermit, Permit),
}

impl Gateway {
    pub(super) fn new(server: ServerState) -> Self {
        Self {
            sockets: Semaphore::new(server.capacity.max_sockets()).into(),
            server: server.into(),
        }
    }

    /// The next socket that the limits allow. While the host has no file to spare, connections wait
    /// in the operating system's queue.
    pub async fn accept(&self, incoming: &Incoming) -> (Socket, SocketPermit) {
        loop {
            let slot = Arc::clone(&self.sockets).acquire_owned().await.expect("it is never closed");
            match incoming.accept().await {
                Ok((socket, address)) => {
                    if let Ok(share) = self.server.capacity.sockets_per_address.take(address) {
                        return (socket, SocketPermit { address, _permits: (slot, share) });
                    }
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    }

    /// Starts a session for each socket, until it is dropped. It runs on the lobby's thread.
    pub(super) async fn serve(self, incoming: Incoming) {
        loop {
            let (socket, permit) = self.accept(&incoming).await;
            Session::start(Connection::framed(socket), permit, &self.server);
        }
    }
}

/// For a listener that runs on another thread, and answers some requests itself.
#[cfg(feature = "web")]
impl Gateway {
    pub fn state(&self) -> &ServerState {
        &self.server
    }

    /// Moves `connection` to the lobby's thread, and starts its session there.
    pub fn start_session(&self, connection: Connection<crate::wire::ToHost>, permit: SocketPermit) {
        let (attach, server) = (connection.detach(), Arc::clone(&self.server));
        drop(
            self.server.workers.get(super::WorkerId::LOBBY).run(move || {
                attach().map(|connection| Session::start(connection, permit, &server))
            }),
        );
    }
}

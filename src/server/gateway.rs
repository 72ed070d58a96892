use std::sync::Arc;

use super::session::Session;
use super::socket_limit::SocketPermit;
use super::state::ServerState;
use crate::wire::{Connection, Incoming, Socket};

/// Lets clients into a running server. All listeners share its limits.
#[derive(Clone)]
pub struct Gateway {
    server: Arc<ServerState>,
}

impl Gateway {
    pub(super) fn new(server: ServerState) -> Self {
        Self { server: server.into() }
    }

    /// The next socket that the server's limits allow.
    pub async fn accept(&self, incoming: &Incoming) -> (Socket, SocketPermit) {
        self.server.capacity.sockets.accept(incoming).await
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

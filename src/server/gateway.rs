use std::sync::Arc;

use futures_util::FutureExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::handshakes::Opened;
use super::session::Session;
use super::socket_limit::SocketPermit;
use super::state::ServerState;
use super::workers::WorkerId;
use crate::config::TrustedProxies;
use crate::wire::tls::Acceptor;
use crate::wire::{Code, Connection, Incoming, Socket, ToHost};

/// Lets clients into a running server. All listeners share its limits.
#[derive(Clone)]
pub struct Gateway {
    server: Arc<ServerState>,
}

impl Gateway {
    pub(super) fn new(server: ServerState) -> Self {
        Self { server: server.into() }
    }

    #[cfg(feature = "web")]
    pub fn state(&self) -> &ServerState {
        &self.server
    }

    /// Moves `connection` to the lobby's thread, and starts its session there.
    pub fn start_session(&self, connection: Connection<ToHost>, permit: SocketPermit) {
        let (attach, server) = (connection.detach(), Arc::clone(&self.server));
        let start = move || attach().map(|connection| Session::start(connection, permit, &server));
        drop(self.server.services.workers.get(WorkerId::LOBBY).run(start));
    }

    /// Starts a session for each socket, until it is dropped. It runs on the lobby's thread or, with
    /// TLS, on one that has no matches.
    pub(super) async fn serve(self, incoming: Incoming) {
        let tls = incoming.tls().cloned();
        let admit = |socket: TcpStream, permit: SocketPermit| match tls.clone() {
            Some(tls) => self.clone().admit_encrypted(socket, tls, permit).boxed_local(),
            None => self.clone().admit(socket, permit).boxed_local(),
        };
        // Frames have no place for a forwarded address.
        self.server.sockets().serve(incoming, &TrustedProxies::default(), &admit).await;
    }

    async fn admit(self, socket: TcpStream, permit: SocketPermit) {
        Session::start(Connection::framed(Socket::Left(socket)), permit, &self.server);
    }

    async fn admit_encrypted(self, socket: TcpStream, tls: Acceptor, permit: SocketPermit) {
        let ServerState { handshakes, link_limits, services, .. } = &*self.server;
        match handshakes.open(socket, Some(&tls), permit.address).await {
            Some(Opened::Ready(socket)) => self.start_session(Connection::framed(socket), permit),
            Some(Opened::NotEncrypted(socket)) => {
                let error = Code::TlsRequired
                    .because("this host takes only TLS, so its address starts with tls://");
                services.metrics.add_refusal(error.code);
                let told = Connection::<ToHost>::framed(socket).close_with(&error);
                timeout(link_limits.hello_timeout, told).await.ok();
            }
            None => {}
        }
    }
}

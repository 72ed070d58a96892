use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::task::JoinSet;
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

    /// The next socket that the server's limits allow.
    pub async fn accept(
        &self,
        incoming: &mut Incoming,
        proxies: &TrustedProxies,
    ) -> (TcpStream, SocketPermit) {
        self.server.capacity.sockets.accept(incoming, proxies).await
    }

    /// Moves `connection` to the lobby's thread, and starts its session there.
    pub fn start_session(&self, connection: Connection<ToHost>, permit: SocketPermit) {
        let (attach, server) = (connection.detach(), Arc::clone(&self.server));
        let start = move || attach().map(|connection| Session::start(connection, permit, &server));
        drop(self.server.workers.get(WorkerId::LOBBY).run(start));
    }

    /// Starts a session for each socket, until it is dropped. It runs on the lobby's thread or, with
    /// TLS, on one that has no matches.
    pub(super) async fn serve(self, mut incoming: Incoming) {
        // Frames have no place for a forwarded address.
        let (proxies, mut handshakes) = (TrustedProxies::default(), JoinSet::new());
        loop {
            let (socket, permit) = self.accept(&mut incoming, &proxies).await;
            while handshakes.try_join_next().is_some() {}
            if let Some(tls) = incoming.tls() {
                handshakes.spawn_local(self.clone().admit(socket, tls.clone(), permit));
            } else {
                Session::start(Connection::framed(Socket::Left(socket)), permit, &self.server);
            }
        }
    }

    async fn admit(self, socket: TcpStream, tls: Acceptor, permit: SocketPermit) {
        let ServerState { handshakes, link_limits, metrics, .. } = &*self.server;
        match handshakes.open(socket, Some(&tls), permit.address).await {
            Some(Opened::Ready(socket)) => self.start_session(Connection::framed(socket), permit),
            Some(Opened::NotEncrypted(socket)) => {
                let error = Code::TlsRequired
                    .because("this host takes only TLS, so its address starts with tls://");
                metrics.add_refusal(error.code);
                let told = Connection::<ToHost>::framed(socket).close_with(&error);
                timeout(link_limits.hello_timeout, told).await.ok();
            }
            None => {}
        }
    }
}

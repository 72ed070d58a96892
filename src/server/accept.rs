use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::session::Session;
use super::state::ServerState;
use crate::wire::Incoming;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Starts a session for each connection, until it is dropped. While the host has no file to spare,
/// connections wait in the operating system's queue.
pub async fn accept(incoming: Incoming, server: ServerState) {
    let sockets = Arc::new(Semaphore::new(server.capacity.max_sockets()));
    let server = Arc::new(server);
    while let Ok(socket_permit) = Arc::clone(&sockets).acquire_owned().await {
        match incoming.accept().await {
            Ok((connection, peer)) => {
                if let Ok(address_permit) = server.capacity.sockets_per_address.take(peer) {
                    Session::start(connection, peer, (socket_permit, address_permit), &server);
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use actix::Addr;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::Semaphore;

use super::visitor::Session;
use super::{Lobby, ServerState};

/// Room for thousands of clients that return at once to a restarted host.
const BACKLOG: u32 = 4096;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a host can resume at once on the port that it has just left.
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Starts a visitor for each connection, until it is dropped. While the host has no file to spare,
/// connections wait with the operating system.
pub async fn accept(listener: TcpListener, house: ServerState, lobby: Addr<Lobby>) {
    let sockets = Arc::new(Semaphore::new(house.capacity.sockets()));
    let house = Arc::new(house);
    while let Ok(slot) = Arc::clone(&sockets).acquire_owned().await {
        match listener.accept().await {
            Ok((socket, peer)) => {
                if let Ok(share) = house.capacity.callers.take(peer.ip()) {
                    Session::receive(socket, peer.ip(), (slot, share), &house, &lobby);
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

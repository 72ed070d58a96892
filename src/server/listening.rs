use std::sync::Arc;
use std::time::Duration;

use actix::Addr;
use tokio::sync::Semaphore;

use super::visitor::Session;
use super::{Lobby, ServerState};
use crate::wire::Listener;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Starts a visitor for each connection, until it is dropped. While the host has no file to spare,
/// connections wait with the operating system.
pub async fn accept(listener: Listener, house: ServerState, lobby: Addr<Lobby>) {
    let sockets = Arc::new(Semaphore::new(house.capacity.sockets()));
    let Ok(listener) = listener.open() else { return };
    let house = Arc::new(house);
    while let Ok(slot) = Arc::clone(&sockets).acquire_owned().await {
        match listener.accept().await {
            Ok((socket, peer)) => {
                if let Ok(share) = house.capacity.callers.take(peer) {
                    Session::receive(socket, peer, (slot, share), &house, &lobby);
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

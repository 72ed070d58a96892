use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::capacity::{Permit, Quota};
use crate::wire::{Incoming, Socket};

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// How many sockets may be open, in all and from one address. Its clones share the count.
#[derive(Clone)]
pub struct SocketLimit {
    total: Arc<Semaphore>,
    per_address: Quota,
}

/// Counts a socket against its limit until it is dropped.
pub struct SocketPermit {
    pub address: IpAddr,
    _permits: (OwnedSemaphorePermit, Permit),
}

impl SocketLimit {
    pub fn new(total: usize, per_address: usize) -> Self {
        let per_address = Quota::new("sockets", usize::MAX, per_address);
        Self { total: Semaphore::new(total).into(), per_address }
    }

    /// The next socket that the limit allows. While the host has no file to spare, connections wait
    /// in the operating system's queue.
    pub async fn accept(&self, incoming: &Incoming) -> (Socket, SocketPermit) {
        loop {
            let slot = Arc::clone(&self.total).acquire_owned().await.expect("it is never closed");
            match incoming.accept().await {
                Ok((socket, address)) => {
                    if let Ok(share) = self.per_address.take(address) {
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
}

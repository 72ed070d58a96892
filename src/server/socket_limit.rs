use std::convert::Infallible;
use std::io::ErrorKind::{ConnectionAborted, ConnectionReset};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;

use super::quota::{Permit, Quota};
use crate::config::TrustedProxies;
use crate::wire::Incoming;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// How many sockets may be open, in all and from one address. Its clones share the count.
#[derive(Clone)]
pub struct SocketLimit {
    total: Arc<Semaphore>,
    per_address: Quota,
}

/// Counts a socket against its limit until it is dropped.
pub struct SocketPermit {
    /// Whose limits the socket's requests count against. For IPv6 it is the /64.
    pub address: IpAddr,
    _slot: OwnedSemaphorePermit,
    /// None for a trusted proxy that has not yet said whom it forwards.
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    address_permit: Option<Permit>,
    /// Present if the peer is a trusted proxy.
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    proxy: Option<Box<(IpAddr, Quota)>>,
}

impl SocketLimit {
    pub fn new(total: usize, per_address: usize) -> Self {
        let per_address = Quota::new("sockets", usize::MAX, per_address);
        Self { total: Semaphore::new(total).into(), per_address }
    }

    /// Runs `on_socket`'s task on this thread for each socket that the limit allows. Dropping this
    /// ends those tasks too.
    pub async fn serve(
        &self,
        mut incoming: Incoming,
        proxies: &TrustedProxies,
        on_socket: &dyn Fn(TcpStream, SocketPermit) -> LocalBoxFuture<'static, ()>,
    ) -> Infallible {
        let mut tasks = JoinSet::new();
        loop {
            let (socket, permit) = self.accept(&mut incoming, proxies).await;
            while tasks.try_join_next().is_some() {}
            tasks.spawn_local(on_socket(socket, permit));
        }
    }

    /// While the host has no file to spare, connections wait in the operating system's queue.
    async fn accept(
        &self,
        incoming: &mut Incoming,
        proxies: &TrustedProxies,
    ) -> (TcpStream, SocketPermit) {
        loop {
            let slot = Arc::clone(&self.total).acquire_owned().await.expect("it is never closed");
            match incoming.accept().await {
                Ok((socket, peer)) => {
                    let address = counted_as(peer);
                    let proxy =
                        proxies.contains(peer).then(|| Box::new((peer, self.per_address.clone())));
                    let address_permit = proxy.is_none().then(|| self.per_address.take(address));
                    if let Ok(address_permit) = address_permit.transpose() {
                        return (
                            socket,
                            SocketPermit { address, _slot: slot, address_permit, proxy },
                        );
                    }
                }
                // macOS and Windows report a peer that has left the queue. The others must not wait.
                Err(error) if matches!(error.kind(), ConnectionAborted | ConnectionReset) => {}
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    }
}

#[cfg(feature = "web")]
impl SocketPermit {
    /// On a trusted proxy's socket, counts it from now on against the client that `find` gives for
    /// the proxy's address. Fails if that client has too many.
    pub fn forward(
        &mut self,
        find: impl FnOnce(IpAddr) -> IpAddr,
    ) -> Result<(), crate::wire::from_host::Error> {
        if let Some((proxy, per_address)) = self.proxy.as_deref() {
            (self.address, self.address_permit) = (counted_as(find(*proxy)), None);
            self.address_permit = Some(per_address.take(self.address)?);
        }
        Ok(())
    }
}

/// One subscriber has a whole /64 of IPv6, and may use any address in it.
fn counted_as(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        ipv4 => ipv4,
    }
}

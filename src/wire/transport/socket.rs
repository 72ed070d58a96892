//! Listening and connecting, in the clear or with TLS.

use std::future::poll_fn;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::task::Poll;
use std::time::Duration;

use futures_util::future::select_ok;
use socket2::{Domain, Type};
use tokio::net::{TcpListener, TcpStream, lookup_host};
use tokio_util::either::Either;

use super::Detached;
use super::stream::ByteStream;
use super::tls::{Acceptor, TlsStream};

/// Room for thousands of clients that reconnect at once to a restarted host.
const BACKLOG: i32 = 4096;
/// How long one address of a host is tried before the next is tried beside it, as in RFC 8305.
const ATTEMPT_DELAY: Duration = Duration::from_millis(250);

/// A stream of bytes, after any handshake.
pub type Socket = Either<TcpStream, TlsStream>;

/// A bound address. Clients wait in the system's queue until it is [opened](Self::open).
pub struct Listener {
    sockets: Vec<std::net::TcpListener>,
    address: SocketAddr,
    tls: Option<Acceptor>,
}

/// The connections that come to a [`Listener`].
pub struct Incoming {
    sockets: Vec<TcpListener>,
    tls: Option<Acceptor>,
}

impl Listener {
    /// `[::]` takes IPv4 too, on every system.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = listen(address)?;
        Ok(Self { address: socket.local_addr()?, sockets: vec![socket], tls: None })
    }

    /// Also listens on each of `others` at which its port is free.
    #[must_use]
    pub fn also_on(mut self, others: impl IntoIterator<Item = IpAddr>) -> Self {
        let port = self.address.port();
        self.sockets.extend(others.into_iter().filter_map(|ip| listen((ip, port).into()).ok()));
        self
    }

    #[must_use]
    pub fn with_tls(self, tls: Option<Acceptor>) -> Self {
        Self { tls, ..self }
    }

    /// With the port that the system picked, if port 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn is_tls(&self) -> bool {
        self.tls.is_some()
    }

    /// Starts to accept connections, on the calling thread's runtime.
    pub fn open(self) -> io::Result<Incoming> {
        let sockets = self.sockets.into_iter().map(TcpListener::from_std);
        Ok(Incoming { sockets: sockets.collect::<io::Result<_>>()?, tls: self.tls })
    }
}

fn listen(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // So that a host can resume at once on the port that it has just left.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    if address.is_ipv6() {
        // A system without dual stacks still serves IPv6.
        socket.set_only_v6(false).ok();
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

impl Incoming {
    pub async fn accept(&mut self) -> io::Result<(TcpStream, IpAddr)> {
        // So that a flood on one does not starve the other.
        self.sockets.rotate_left(1);
        let (socket, peer) = poll_fn(|task| {
            let mut polls = self.sockets.iter().map(|socket| socket.poll_accept(task));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await?;
        disable_delay(&socket);
        Ok((socket, peer.ip().to_canonical()))
    }

    /// Present if its connections begin with a handshake.
    pub fn tls(&self) -> Option<&Acceptor> {
        self.tls.as_ref()
    }
}

/// Looks `host` up, and connects to the first of its addresses that answers. IPv4 is tried first.
pub async fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let mut addresses: Vec<_> = lookup_host((host, port)).await?.collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let socket = connect_to_any(&addresses).await?;
    disable_delay(&socket);
    Ok(socket)
}

async fn connect_to_any(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    if addresses.is_empty() {
        return Err(io::Error::other("its name has no address"));
    }
    let attempt = |(index, address): (u32, SocketAddr)| {
        Box::pin(async move {
            if index > 0 {
                tokio::time::sleep(index * ATTEMPT_DELAY).await;
            }
            TcpStream::connect(address).await
        })
    };
    Ok(select_ok((0..).zip(addresses.iter().copied()).map(attempt)).await?.0)
}

fn disable_delay(socket: &TcpStream) {
    // Without it moves are only slower, so a failure is no reason to refuse the peer.
    socket.set_nodelay(true).ok();
}

impl ByteStream for TcpStream {
    fn detach(self) -> Detached<Self> {
        let socket = self.into_std();
        Box::new(|| Self::from_std(socket?))
    }
}

impl<L: ByteStream, R: ByteStream> ByteStream for Either<L, R> {
    fn detach(self) -> Detached<Self> {
        match self {
            Self::Left(stream) => {
                let attach = stream.detach();
                Box::new(|| attach().map(Self::Left))
            }
            Self::Right(stream) => {
                let attach = stream.detach();
                Box::new(|| attach().map(Self::Right))
            }
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    /// Linux drops the connections that do not fit in a listener's queue, without an answer.
    #[tokio::test]
    async fn an_address_that_never_answers_does_not_keep_a_client_from_the_next() {
        let any_port = (Ipv4Addr::LOCALHOST, 0).into();
        let full = listen(any_port).unwrap();
        socket2::SockRef::from(&full).listen(0).unwrap();
        let _queued = TcpStream::connect(full.local_addr().unwrap()).await.unwrap();
        let open = Listener::bind(any_port).unwrap();
        let socket = connect_to_any(&[full.local_addr().unwrap(), open.address()]).await.unwrap();
        assert_eq!(socket.peer_addr().unwrap(), open.address());
    }
}

//! TCP: a frame is a 4-byte big-endian length, then that many bytes of MessagePack.

use std::io;
use std::net::{IpAddr, SocketAddr};

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::bytes::{Bytes, BytesMut};
use tokio_util::codec::{Decoder, LengthDelimitedCodec};

use super::stream::{ByteStream, Framing, StreamTransport};
use super::{Detached, NoFrame};
use crate::wire::format::Format;
use crate::wire::{Connection, FromHost, Inbound, ToHost};

/// Room for thousands of clients that reconnect at once to a restarted host.
const BACKLOG: u32 = 4096;
const FRAME_RULE: &str = "a frame is a 4-byte big-endian length, then one MessagePack map";

/// A bound address. Clients wait in the system's queue until it is [opened](Self::open).
pub struct Listener {
    socket: std::net::TcpListener,
    address: SocketAddr,
}

/// An accepted stream of bytes.
pub type Socket = TcpStream;

/// The connections that come to a [`Listener`].
pub struct Incoming(TcpListener);

impl Listener {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // So that a host can resume at once on the port that it has just left.
        #[cfg(unix)]
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        let socket = socket.listen(BACKLOG)?.into_std()?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    /// With the port that the system picked, if port 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Starts to accept connections, on the calling thread's runtime.
    pub fn open(self) -> io::Result<Incoming> {
        TcpListener::from_std(self.socket).map(Incoming)
    }
}

impl Incoming {
    pub async fn accept(&self) -> io::Result<(Socket, IpAddr)> {
        let (socket, peer) = self.0.accept().await?;
        disable_delay(&socket);
        Ok((socket, peer.ip()))
    }
}

impl Connection<ToHost> {
    /// The host's end of a socket that carries frames from its first byte.
    pub fn framed(socket: Socket) -> Self {
        connection(socket)
    }
}

/// Connects to the first of `addresses` that answers, and says which one that was.
pub async fn connect(addresses: &[SocketAddr]) -> io::Result<(Connection<FromHost>, SocketAddr)> {
    let socket = TcpStream::connect(addresses).await?;
    let address = socket.peer_addr()?;
    disable_delay(&socket);
    Ok((connection(socket), address))
}

fn disable_delay(socket: &TcpStream) {
    // Without it moves are only slower, so a failure is no reason to refuse the peer.
    socket.set_nodelay(true).ok();
}

fn connection<M: Inbound>(socket: TcpStream) -> Connection<M> {
    let framing = LengthDelimitedCodec::builder().max_frame_length(M::MAX_BYTES).new_codec();
    Connection::new(StreamTransport::new(socket, framing), Format::MessagePack, FRAME_RULE)
}

impl ByteStream for TcpStream {
    fn detach(self) -> Detached<Self> {
        let socket = self.into_std();
        Box::new(|| Self::from_std(socket?))
    }
}

impl Framing for LengthDelimitedCodec {
    fn split(&mut self, buffer: &mut BytesMut, _: &mut Vec<u8>) -> Result<Option<Bytes>, NoFrame> {
        Ok(self.decode(buffer).map_err(|_| NoFrame::TooLong)?.map(BytesMut::freeze))
    }

    fn wrap(frame: &mut Vec<u8>) {
        // A longer frame is over every peer's limit, and is refused there.
        let length = u32::try_from(frame.len()).unwrap_or(u32::MAX);
        frame.splice(..0, length.to_be_bytes());
    }
}

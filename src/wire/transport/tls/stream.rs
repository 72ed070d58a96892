use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use crate::wire::transport::Detached;
use crate::wire::transport::stream::ByteStream;

pub type TlsStream = Box<tokio_rustls::TlsStream<MovableSocket>>;

/// A TLS stream cannot be rebuilt from its parts. So to change threads it stays whole, and only this
/// socket inside it is taken out for the move.
pub struct MovableSocket(Option<TcpStream>);

impl From<TcpStream> for MovableSocket {
    fn from(socket: TcpStream) -> Self {
        Self(Some(socket))
    }
}

impl MovableSocket {
    fn socket(self: Pin<&mut Self>) -> io::Result<Pin<&mut TcpStream>> {
        self.get_mut().0.as_mut().map(Pin::new).ok_or_else(|| io::ErrorKind::NotConnected.into())
    }
}

impl ByteStream for TlsStream {
    fn detach(mut self) -> Detached<Self> {
        let attach = self.get_mut().0.0.take().map(TcpStream::detach);
        Box::new(move || {
            self.get_mut().0.0 = attach.map(|attach| attach()).transpose()?;
            Ok(self)
        })
    }
}

impl AsyncRead for MovableSocket {
    fn poll_read(
        self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.socket()?.poll_read(task, buffer)
    }
}

impl AsyncWrite for MovableSocket {
    fn poll_write(
        self: Pin<&mut Self>,
        task: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.socket()?.poll_write(task, bytes)
    }

    /// Without it, each record would be a write and a packet of its own.
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        task: &mut Context<'_>,
        records: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.socket()?.poll_write_vectored(task, records)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.socket()?.poll_flush(task)
    }

    fn poll_shutdown(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.socket()?.poll_shutdown(task)
    }
}

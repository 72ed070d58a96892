//! A child process's standard input and output: a frame is one line of JSON.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::process::{ChildStdin, ChildStdout};
use tokio_util::bytes::{Bytes, BytesMut};
use tokio_util::codec::{AnyDelimiterCodec, Decoder};

use super::barrier::{Barrier, BarrierWait};
use super::stream::{ByteStream, Framing, StreamTransport};
use super::{Detached, NoFrame};
use crate::wire::format::Format;
use crate::wire::{Connection, Inbound, ToHost};

const FRAME_RULE: &str = "a message is one JSON object on one line";

pub fn connect_child(
    stdin: ChildStdin,
    stdout: ChildStdout,
    barrier: Barrier,
) -> Connection<ToHost> {
    let lines = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), ToHost::MAX_BYTES);
    let pipes = Pipes { stdin: Some(stdin), stdout, barrier: BarrierWait::new(barrier) };
    Connection::new(StreamTransport::new(pipes, lines), Format::Json, FRAME_RULE)
}

struct Pipes {
    /// None once it has been closed, which tells the child to exit.
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    barrier: BarrierWait,
}

impl AsyncRead for Pipes {
    fn poll_read(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stdout).poll_read(task, buffer)
    }
}

impl AsyncWrite for Pipes {
    fn poll_write(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let Self { stdin: Some(stdin), barrier, .. } = &mut *self else {
            return Poll::Ready(Ok(bytes.len()));
        };
        let count = ready!(barrier.poll_writable(task, stdin, bytes));
        match Pin::new(stdin).poll_write(task, &bytes[..count]) {
            // The last output of a child that has stopped reading says more than this error would.
            Poll::Ready(Err(_)) => Poll::Ready(Ok(count)),
            written => written,
        }
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stdin = None;
        Poll::Ready(Ok(()))
    }
}

impl ByteStream for Pipes {
    fn detach(self) -> Detached<Self> {
        Box::new(|| Err(io::Error::other("a child stays on the thread that started it")))
    }
}

impl Framing for AnyDelimiterCodec {
    /// Skips blank lines.
    fn split(&mut self, buffer: &mut BytesMut, _: &mut Vec<u8>) -> Result<Option<Bytes>, NoFrame> {
        loop {
            match self.decode(buffer).map_err(|_| NoFrame::TooLong)? {
                Some(line) if line.trim_ascii().is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    fn wrap(frame: &mut Vec<u8>) {
        frame.push(b'\n');
    }
}

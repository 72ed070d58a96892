//! Frames over a stream of bytes.

use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_util::bytes::{Bytes, BytesMut};
use tokio_util::io::poll_read_buf;

use super::{Detached, NoFrame, Transport};

/// A read goes to the stack unless the link's buffer has this much room. So thousands of idle links
/// keep only as much as their messages have needed.
const READ_BYTES: usize = 2048;

pub trait ByteStream: AsyncRead + AsyncWrite + Unpin + Send + Sized + 'static {
    fn detach(self) -> Detached<Self>;
}

/// Marks where a frame ends in a stream.
pub trait Framing: Send + 'static {
    /// Takes the first frame out of `buffer`, if all of it is there. The framing's own replies
    /// are added to `output`.
    fn split(
        &mut self,
        buffer: &mut BytesMut,
        output: &mut Vec<u8>,
    ) -> Result<Option<Bytes>, NoFrame>;

    /// Adds the prefix or the delimiter.
    fn wrap(frame: &mut Vec<u8>);

    /// Whether the peer has said that no more frames follow.
    fn has_ended(&self) -> bool {
        false
    }

    /// Says that no more frames follow. Only the first call adds to `output`.
    fn end(&mut self, _output: &mut Vec<u8>) {}
}

pub struct StreamTransport<S, F> {
    stream: S,
    framing: F,
    read_buffer: BytesMut,
    write_buffer: Vec<u8>,
    /// How much of `write_buffer` has been written.
    written: usize,
}

impl<S: ByteStream, F: Framing> StreamTransport<S, F> {
    pub fn new(stream: S, framing: F) -> Self {
        Self { stream, framing, read_buffer: BytesMut::new(), write_buffer: Vec::new(), written: 0 }
    }

    /// Whether more bytes came.
    fn poll_fill(&mut self, task: &mut Context<'_>) -> Poll<bool> {
        let (stream, buffer) = (Pin::new(&mut self.stream), &mut self.read_buffer);
        if buffer.capacity() - buffer.len() >= READ_BYTES {
            return poll_read_buf(stream, task, buffer).map(|read| matches!(read, Ok(1..)));
        }
        let mut stack = [MaybeUninit::uninit(); READ_BYTES];
        let mut chunk = ReadBuf::uninit(&mut stack);
        let read = ready!(stream.poll_read(task, &mut chunk));
        buffer.extend_from_slice(chunk.filled());
        Poll::Ready(read.is_ok() && !chunk.filled().is_empty())
    }
}

impl<S: ByteStream, F: Framing> Transport for StreamTransport<S, F> {
    fn poll_read(&mut self, task: &mut Context<'_>) -> Poll<Option<Result<Bytes, NoFrame>>> {
        loop {
            if let Some(frame) =
                self.framing.split(&mut self.read_buffer, &mut self.write_buffer).transpose()
            {
                return Poll::Ready(Some(frame));
            }
            if self.framing.has_ended() || !ready!(self.poll_fill(task)) {
                return Poll::Ready(None);
            }
        }
    }

    /// Frames that are queued together leave in one write.
    fn queue(&mut self, mut frame: Vec<u8>) {
        F::wrap(&mut frame);
        if self.write_buffer.is_empty() {
            self.write_buffer = frame;
        } else {
            self.write_buffer.extend(frame);
        }
    }

    fn backlog(&self) -> usize {
        self.write_buffer.len() - self.written
    }

    fn poll_flush(&mut self, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        while self.backlog() > 0 {
            if self.written > self.backlog() {
                self.write_buffer.drain(..std::mem::take(&mut self.written));
            }
            let rest = &self.write_buffer[self.written..];
            match ready!(Pin::new(&mut self.stream).poll_write(task, rest))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                count => self.written += count,
            }
        }
        (self.write_buffer, self.written) = (Vec::new(), 0);
        Pin::new(&mut self.stream).poll_flush(task)
    }

    /// Closing with the peer's bytes unread would reset the connection, and the peer could lose our
    /// last message.
    fn poll_close(&mut self, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.framing.end(&mut self.write_buffer);
        ready!(self.poll_flush(task))?;
        ready!(Pin::new(&mut self.stream).poll_shutdown(task))?;
        while ready!(self.poll_fill(task)) {
            self.read_buffer.clear();
        }
        Poll::Ready(Ok(()))
    }

    fn detach(self: Box<Self>) -> Detached<Box<dyn Transport>> {
        let Self { stream, framing, read_buffer, write_buffer, written } = *self;
        let attach = stream.detach();
        Box::new(move || {
            Ok(Box::new(Self { stream: attach()?, framing, read_buffer, write_buffer, written }))
        })
    }
}

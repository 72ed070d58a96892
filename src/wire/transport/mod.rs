//! Transports carry whole frames, and know nothing of what is in them.
//!
//! A transport with frames of its own implements [`Transport`]. A plain stream of bytes implements
//! [`ByteStream`](stream::ByteStream), and is given a [`Framing`](stream::Framing).

mod barrier;
mod socket;
mod stdio;
mod stream;
mod tcp;
pub mod tls;
#[cfg(feature = "web")]
mod websocket;

use std::io;
use std::task::{Context, Poll};

pub use barrier::Barrier;
pub use socket::{Incoming, Listener, Socket, connect};
pub use stdio::connect_child;
use tokio_util::bytes::Bytes;

pub trait Transport: Send {
    /// The next frame, or none once the peer has closed or the connection has failed.
    fn poll_read(&mut self, task: &mut Context<'_>) -> Poll<Option<Result<Bytes, NoFrame>>>;

    /// Adds a frame to those that the next flush writes.
    fn queue(&mut self, frame: Vec<u8>);

    /// How many queued bytes are not written yet.
    fn backlog(&self) -> usize;

    fn poll_flush(&mut self, task: &mut Context<'_>) -> Poll<io::Result<()>>;

    /// Writes what is queued, then waits for the peer to close.
    fn poll_close(&mut self, task: &mut Context<'_>) -> Poll<io::Result<()>>;

    fn detach(self: Box<Self>) -> Detached<Box<dyn Transport>>;
}

/// What a transport has read in place of a frame.
#[cfg_attr(not(feature = "web"), expect(dead_code))]
pub enum NoFrame {
    TooLong,
    /// With what is wrong.
    Invalid(String),
    /// A ping of the transport's own, which it has answered.
    Control,
}

/// A value that has left its thread's runtime. Calling this adds it to the caller's runtime.
pub type Detached<T> = Box<dyn FnOnce() -> io::Result<T> + Send>;

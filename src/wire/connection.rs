use std::future::poll_fn;
use std::io;
use std::marker::PhantomData;
use std::task::{Context, Poll, ready};

use serde::Serialize;

use super::format::Format;
use super::transport::{Detached, NoFrame, Transport};
use super::{Inbound, ReadError};

/// A transport with its format. It reads messages of type `M`.
pub struct Connection<M> {
    pub(super) transport: Box<dyn Transport>,
    pub(super) format: Format,
    /// What a frame must be, for a peer that sent something else.
    pub(super) frame_rule: &'static str,
    reads: PhantomData<fn() -> M>,
}

impl<M: Inbound> Connection<M> {
    pub(super) fn new(
        transport: impl Transport + 'static,
        format: Format,
        frame_rule: &'static str,
    ) -> Self {
        Self { transport: Box::new(transport), format, frame_rule, reads: PhantomData }
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.queue(message);
        poll_fn(|task| self.transport.poll_flush(task)).await
    }

    /// Sends a last message, and waits for the peer to close.
    pub async fn close_with(mut self, message: &impl Serialize) -> io::Result<()> {
        self.queue(message);
        poll_fn(|task| self.transport.poll_close(task)).await
    }

    /// The next message, or none once the peer has closed or the connection has failed.
    pub async fn receive(&mut self) -> Option<Result<M, ReadError>> {
        poll_fn(|task| self.poll_receive(task)).await
    }

    pub(super) fn queue(&mut self, message: &impl Serialize) {
        self.transport.queue(self.format.encode(message));
    }

    pub(super) fn poll_receive(
        &mut self,
        task: &mut Context<'_>,
    ) -> Poll<Option<Result<M, ReadError>>> {
        Poll::Ready(ready!(self.transport.poll_read(task)).map(|frame| match frame {
            Ok(frame) => self.format.decode(&frame),
            Err(NoFrame::Invalid(problem)) => Err(ReadError::Frame(problem)),
            Err(NoFrame::Control) => Err(ReadError::Control),
            Err(NoFrame::TooLong) => {
                Err(ReadError::Frame(format!("it is over {} KiB long", M::MAX_BYTES >> 10)))
            }
        }))
    }

    /// Takes it off this thread's runtime.
    pub fn detach(self) -> Detached<Self> {
        let Self { transport, format, frame_rule, reads } = self;
        let attach = transport.detach();
        Box::new(move || Ok(Self { transport: attach()?, format, frame_rule, reads }))
    }
}

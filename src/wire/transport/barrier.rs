//! Finds the moment at which a child has finished with one match, and knows nothing of the next.
//!
//! The protocol has no message for that. So once the child has read all else, it is sent only the
//! first byte of `seated`. When it has read that too, it is waiting for the rest of the line.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::process::ChildStdin;
use tokio::time::{Instant, Sleep, sleep};

const SEATED: &[u8] = br#"{"type":"seated""#;
/// No event tells that a pipe is empty.
const POLL_INTERVAL: Duration = Duration::from_micros(100);

type Callback = Box<dyn FnOnce() + Send>;

/// Delays a child's next `seated` until it has handled all earlier messages.
#[derive(Clone, Default)]
pub struct Barrier(Arc<Mutex<Option<Callback>>>);

impl Barrier {
    /// The longest delay.
    pub const TIMEOUT: Duration = Duration::from_millis(500);

    /// Sets it for one `seated`. `on_idle` is called just before that is sent.
    pub fn set(&self, on_idle: impl FnOnce() + Send + 'static) {
        *self.0.lock() = Some(Box::new(on_idle));
    }
}

/// The writer's side of a [`Barrier`].
pub struct BarrierWait {
    barrier: Barrier,
    /// While it waits: the deadline, and the time to look again.
    timers: Option<(Instant, Pin<Box<Sleep>>)>,
}

impl BarrierWait {
    pub fn new(barrier: Barrier) -> Self {
        Self { barrier, timers: None }
    }

    /// How many of `bytes` may be written now.
    pub fn poll_writable(
        &mut self,
        task: &mut Context<'_>,
        stdin: &ChildStdin,
        bytes: &[u8],
    ) -> Poll<usize> {
        if self.barrier.0.lock().is_none() {
            return Poll::Ready(bytes.len());
        }
        let is_at_seated = bytes.starts_with(SEATED);
        if self.timers.is_none() && !is_at_seated {
            let line = bytes.split_inclusive(|&byte| byte == b'\n').next();
            return Poll::Ready(line.map_or(0, <[u8]>::len));
        }
        let start = || (Instant::now() + Barrier::TIMEOUT, Box::pin(sleep(POLL_INTERVAL)));
        let (deadline, timer) = self.timers.get_or_insert_with(start);
        while has_unread(stdin) && Instant::now() < *deadline {
            ready!(timer.as_mut().poll(task));
            timer.as_mut().reset(Instant::now() + POLL_INTERVAL);
        }
        if is_at_seated {
            return Poll::Ready(1);
        }
        self.timers = None;
        if let Some(on_idle) = self.barrier.0.lock().take() {
            on_idle();
        }
        Poll::Ready(bytes.len())
    }
}

#[cfg(unix)]
fn has_unread(stdin: &ChildStdin) -> bool {
    rustix::io::ioctl_fionread(stdin).is_ok_and(|count| count > 0)
}

#[cfg(not(unix))]
fn has_unread(_: &ChildStdin) -> bool {
    false
}

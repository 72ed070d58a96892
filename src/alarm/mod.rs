//! A timer for an actor that is polled for every move, and whose deadline seldom comes.

use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::task::unconstrained;
use tokio::time::{Instant, Sleep, sleep_until};

/// Unlike tokio's own, it does not register its waker again at each poll. So it must stay in one task.
pub struct Alarm {
    sleep: Pin<Box<Sleep>>,
    has_waker: bool,
}

impl Alarm {
    pub fn new(deadline: Instant) -> Self {
        Self { sleep: Box::pin(sleep_until(deadline)), has_waker: false }
    }

    pub fn deadline(&self) -> Instant {
        self.sleep.deadline()
    }

    pub fn reset(&mut self, deadline: Instant) {
        self.sleep.as_mut().reset(deadline);
        self.has_waker = false;
    }
}

impl Future for Alarm {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<()> {
        if std::mem::replace(&mut self.has_waker, true) && !self.sleep.is_elapsed() {
            return Poll::Pending;
        }
        // A task that is over its budget would be turned away with no waker registered.
        Pin::new(&mut unconstrained(self.sleep.as_mut())).poll(task)
    }
}

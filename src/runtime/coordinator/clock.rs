use std::time::Duration;

use tokio::time::Instant;

/// The time for one action. It is given the time, and never reads it.
#[derive(Debug)]
pub struct Clock {
    limit: Duration,
    used: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    /// A clock that is not yet running.
    pub fn new(limit: Duration) -> Self {
        Self { limit, used: Duration::ZERO, running_since: None }
    }

    pub fn set_running(&mut self, running: bool, now: Instant) {
        self.used = self.used(now);
        self.running_since = running.then_some(now);
    }

    pub fn used(&self, now: Instant) -> Duration {
        self.used + self.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    pub fn left(&self, now: Instant) -> Duration {
        self.limit.saturating_sub(self.used(now))
    }

    /// When it runs out, if it is running.
    pub fn deadline(&self) -> Option<Instant> {
        self.running_since?.checked_add(self.limit.saturating_sub(self.used))
    }
}

use std::time::Duration;

use tokio::time::Instant;

/// The time for one action. It is given the time, and never reads it.
#[derive(Debug)]
pub struct Clock {
    limit: Option<Duration>,
    /// Up to when it last stopped.
    used: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    /// A clock that is not yet running.
    pub fn new(limit: Option<Duration>) -> Self {
        Self { limit, used: Duration::ZERO, running_since: None }
    }

    /// It asks for the time only if it starts or stops.
    pub fn set_running(&mut self, running: bool, now: impl FnOnce() -> Instant) {
        if running {
            self.running_since.get_or_insert_with(now);
        } else if let Some(since) = self.running_since.take() {
            self.used += now() - since;
        }
    }

    pub fn used(&self, now: Instant) -> Duration {
        self.used + self.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    /// What it showed when it last stopped.
    pub fn used_at_stop(&self) -> Duration {
        self.used
    }

    /// When it runs out, if it is running and has a limit.
    pub fn deadline(&self) -> Option<Instant> {
        self.running_since?.checked_add(self.limit?.saturating_sub(self.used))
    }
}

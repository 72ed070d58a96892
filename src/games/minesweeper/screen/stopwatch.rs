use std::time::{Duration, Instant};

/// The time since the first action. The caller passes in the current time.
#[derive(Clone, Copy, Default)]
pub enum Stopwatch {
    #[default]
    Ready,
    Running {
        since: Instant,
        before: Duration,
    },
    Stopped(Duration),
}

impl Stopwatch {
    /// Starts on the first action, and stops once the game is over.
    pub fn on_action(&mut self, now: Instant, is_playing: bool) {
        if !is_playing {
            *self = Self::Stopped(self.read(now));
        } else if let Self::Ready = self {
            self.set(now, Duration::ZERO);
        }
    }

    /// Sets it to `time`, and starts it.
    pub fn set(&mut self, now: Instant, time: Duration) {
        *self = Self::Running { since: now, before: time };
    }

    pub fn read(self, now: Instant) -> Duration {
        match self {
            Self::Ready => Duration::ZERO,
            Self::Running { since, before } => before.saturating_add(now - since),
            Self::Stopped(time) => time,
        }
    }

    /// When it next shows another second.
    pub fn next_second(self, now: Instant) -> Option<Instant> {
        let past = Duration::from_nanos(self.read(now).subsec_nanos().into());
        matches!(self, Self::Running { .. }).then(|| now + (Duration::from_secs(1) - past))
    }
}

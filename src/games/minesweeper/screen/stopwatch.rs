use std::time::{Duration, Instant};

/// The time since the first action of this session. The caller passes in the current time.
#[derive(Clone, Copy, Default)]
pub enum Stopwatch {
    #[default]
    Ready,
    Running(Instant),
    Stopped(Duration),
}

impl Stopwatch {
    /// Starts on the first action, and stops once the game is over.
    pub fn on_action(&mut self, now: Instant, is_playing: bool) {
        if !is_playing {
            *self = Self::Stopped(self.read(now));
        } else if let Self::Ready = self {
            *self = Self::Running(now);
        }
    }

    pub fn read(self, now: Instant) -> Duration {
        match self {
            Self::Ready => Duration::ZERO,
            Self::Running(since) => now - since,
            Self::Stopped(time) => time,
        }
    }

    /// When it next shows another second.
    pub fn next_second(self, now: Instant) -> Option<Instant> {
        let Self::Running(since) = self else { return None };
        Some(since + Duration::from_secs(self.read(now).as_secs() + 1))
    }
}

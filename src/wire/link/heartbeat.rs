use std::time::Duration;

use tokio::time::Instant;

/// A peer is silent once it has let this many pings go unanswered.
const PINGS_BEFORE_SILENT: u32 = 3;
/// A timer this late means that this process was stopped, so that frames may be waiting unread.
pub const STALL: Duration = Duration::from_millis(100);

/// Decides when to ping a peer and when to give up on it. It is given the time, and never reads it.
#[derive(Debug)]
pub struct Heartbeat {
    interval: Duration,
    timeout: Duration,
    last_heard: Instant,
    pings: u32,
    /// Whether the current silence has been excused by a stall. That happens only once.
    is_excused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Ping,
    /// Ping, and say that the peer has fallen silent.
    Silent,
    Dead,
}

impl Heartbeat {
    /// Pings after each `interval` of silence, and gives up after `timeout`.
    pub fn new(interval: Duration, timeout: Duration, now: Instant) -> Self {
        Self { interval, timeout, last_heard: now, pings: 0, is_excused: false }
    }

    /// Returns whether the peer had been silent.
    pub fn on_frame(&mut self, now: Instant) -> bool {
        (self.last_heard, self.is_excused) = (now, false);
        std::mem::take(&mut self.pings) > PINGS_BEFORE_SILENT
    }

    /// When [`check`](Self::check) may next return something.
    pub fn deadline(&self) -> Instant {
        self.last_heard + (self.interval * (self.pings + 1)).min(self.timeout)
    }

    pub fn check(&mut self, now: Instant) -> Option<Beat> {
        if now < self.deadline() {
            return None;
        }
        if now - self.deadline() > STALL && !std::mem::replace(&mut self.is_excused, true) {
            // The time of the stall does not count, and the peer gets at least one more ping.
            let counted =
                (self.deadline() - self.last_heard).min(self.timeout.saturating_sub(self.interval));
            self.last_heard = now - counted;
        }
        self.pings += 1;
        Some(if now - self.last_heard >= self.timeout {
            Beat::Dead
        } else if self.pings == PINGS_BEFORE_SILENT + 1 {
            Beat::Silent
        } else {
            Beat::Ping
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_quiet_peer_is_pinged_then_silent_then_dead() {
        let start = Instant::now();
        let mut heartbeat = Heartbeat::new(5 * SECOND, 60 * SECOND, start);
        let beats: Vec<_> =
            (0..=60).filter_map(|s| Some((s, heartbeat.check(start + s * SECOND)?))).collect();
        assert_eq!(beats[..3], [(5, Beat::Ping), (10, Beat::Ping), (15, Beat::Ping)]);
        assert_eq!(beats[3..5], [(20, Beat::Silent), (25, Beat::Ping)]);
        assert_eq!(beats.last(), Some(&(60, Beat::Dead)));
    }

    #[test]
    fn a_stall_of_this_process_is_not_the_silence_of_its_peer_but_steady_lag_is() {
        let start = Instant::now();
        let mut heartbeat = Heartbeat::new(5 * SECOND, 60 * SECOND, start);
        assert_eq!(heartbeat.check(start + 61 * SECOND), Some(Beat::Ping));
        assert_eq!(heartbeat.check(start + 62 * SECOND), None);
        let late = std::iter::repeat_with(|| heartbeat.check(heartbeat.deadline() + SECOND));
        assert!(late.take(12).any(|beat| beat == Some(Beat::Dead)));
    }

    #[test]
    fn any_frame_answers() {
        let start = Instant::now();
        let mut heartbeat = Heartbeat::new(5 * SECOND, 60 * SECOND, start);
        assert!(!heartbeat.on_frame(start + 4 * SECOND));
        assert_eq!(heartbeat.check(start + 8 * SECOND), None);
        while heartbeat.check(heartbeat.deadline()) != Some(Beat::Silent) {}
        assert!(heartbeat.on_frame(start + 30 * SECOND));
    }
}

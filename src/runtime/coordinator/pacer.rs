use std::time::Duration;

use tokio::time::Instant;

use crate::runtime::{Lockstep, MatchPolicy};

/// Decides when the next action or tick may be applied.
pub struct Pacer {
    /// The game's, if it is in real time.
    tick: Option<Duration>,
    pace: Option<Duration>,
    lockstep: Lockstep,
    wait_until: Option<Instant>,
    /// When the latest tick was due, or the next is.
    tick_due: Instant,
    pub is_paused: bool,
}

impl Pacer {
    pub fn new(tick: Option<Duration>, policy: &MatchPolicy) -> Self {
        Self {
            tick,
            pace: policy.pace,
            lockstep: policy.lockstep,
            wait_until: None,
            tick_due: Instant::now(),
            is_paused: false,
        }
    }

    /// Whether the match waits for every answer, as a turn-based one always does.
    pub fn is_lockstep(&self) -> bool {
        self.tick.is_none() || self.lockstep != Lockstep::Never
    }

    pub fn is_ready(&self) -> bool {
        self.wait_until.is_none() && !self.is_paused
    }

    /// When [`on_timer`](Self::on_timer) must be called.
    pub fn deadline(&self) -> Option<Instant> {
        self.wait_until
    }

    pub fn on_timer(&mut self, now: Instant) {
        self.wait_until.take_if(|until| *until <= now);
    }

    /// Waits out the pace after a turn-based action.
    pub fn on_action(&mut self) {
        self.wait_until = self.pace.map(|pace| Instant::now() + pace);
    }

    /// Ticks keep a fixed rate. After a stall the schedule restarts, so that none are made up for.
    pub fn schedule_tick(&mut self, is_watched: bool) {
        let period = match self.lockstep {
            Lockstep::Never => self.tick,
            Lockstep::PacedIfWatched if is_watched => self.tick,
            Lockstep::PacedIfWatched | Lockstep::Always => self.tick.and(self.pace),
        };
        self.wait_until = period.map(|period| {
            let (now, on_time) = (Instant::now(), self.tick_due + period);
            self.tick_due = if on_time > now { on_time } else { now + period };
            self.tick_due
        });
    }
}

use std::time::Duration;

/// A sleep is worthwhile once it gathers this many actions.
const MIN_BATCH: u64 = 4;
/// How many actions go by before sleeping is tried again. It doubles after each useless sleep.
const FIRST_BACKOFF: u64 = 16;
const MAX_BACKOFF: u64 = 4096;

/// Decides when a worker that has run out of work sleeps without polling its sockets, so that it wakes to a
/// batch. Being woken for every move costs about as much as the move itself.
///
/// It sleeps only while that gathers several actions, and from a minority of its matches: if most of
/// them were waiting for it, the sleep is what delays them.
#[derive(Debug)]
pub struct Batching {
    sleep: Duration,
    /// The worker's count of actions when it was last idle.
    actions: u64,
    state: State,
    backoff: u64,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Slept,
    AwakeUntil { actions: u64 },
}

impl Batching {
    pub fn new(sleep: Duration) -> Self {
        let state = State::AwakeUntil { actions: FIRST_BACKOFF };
        Self { sleep, actions: 0, state, backoff: FIRST_BACKOFF }
    }

    /// How long to sleep now, given the worker's actions so far and its unfinished matches.
    pub fn on_idle(&mut self, actions: u64, matches: u64) -> Option<Duration> {
        let gathered = actions - std::mem::replace(&mut self.actions, actions);
        match self.state {
            _ if matches < 2 * MIN_BATCH => self.state = State::AwakeUntil { actions },
            State::Slept if (MIN_BATCH..=matches * 3 / 4).contains(&gathered) => {
                self.backoff = FIRST_BACKOFF;
            }
            State::Slept => {
                self.state = State::AwakeUntil { actions: actions + self.backoff };
                self.backoff = (2 * self.backoff).min(MAX_BACKOFF);
            }
            State::AwakeUntil { actions: until } if actions > until => self.state = State::Slept,
            State::AwakeUntil { .. } => {}
        }
        matches!(self.state, State::Slept).then_some(self.sleep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of idle moments that become sleeps, when each sleep gathers `gathered` actions.
    fn sleeping(gathered: u64, matches: u64) -> f64 {
        let mut batching = Batching::new(Duration::from_millis(1));
        let mut actions = 0;
        let sleeps = (0..100_000).filter(|_| {
            let sleeps = batching.on_idle(actions, matches).is_some();
            actions += if sleeps { gathered } else { 1 };
            sleeps
        });
        sleeps.count() as f64 / 100_000.0
    }

    #[test]
    fn only_a_busy_worker_with_matches_to_spare_keeps_sleeping() {
        assert!(sleeping(15, 100) > 0.99);
        assert!(sleeping(1, 5000) < 0.001, "few moves");
        assert!(sleeping(20, 20) < 0.001, "every match waits for the worker");
        assert_eq!(sleeping(1, 1), 0.0);
    }
}

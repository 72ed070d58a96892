use std::time::Duration;

use tokio::time::Instant;

const BURST: u32 = 300;
/// What one message costs, which makes 100 a second the steady rate.
const COST: Duration = Duration::from_millis(10);

/// Limits the messages that change nothing: rejected ones, lists and pings.
#[derive(Debug)]
pub struct RateLimiter {
    /// When all charges will have expired.
    debt_until: Instant,
}

impl RateLimiter {
    pub fn new(now: Instant) -> Self {
        Self { debt_until: now }
    }

    /// Says whether the peer is still within its limit.
    #[must_use]
    pub fn charge(&mut self, now: Instant) -> bool {
        self.debt_until = self.debt_until.max(now) + COST;
        self.debt_until - now <= BURST * COST
    }

    /// An accepted message cancels one charge, so a client may ping before each action at any speed.
    pub fn refund(&mut self) {
        self.debt_until = self.debt_until.checked_sub(COST).unwrap_or(self.debt_until);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_flood_runs_out() {
        let now = Instant::now();
        let mut rate_limiter = RateLimiter::new(now);
        for _ in 0..10 * BURST {
            assert!(rate_limiter.charge(now));
            rate_limiter.refund();
        }
        assert_eq!((0..).take_while(|_| rate_limiter.charge(now)).count(), BURST as usize);
        assert!(rate_limiter.charge(now + 2 * COST));
    }
}

use std::time::Duration;

use super::backlog::BacklogBudget;
use crate::config::{Limits, Times};

#[derive(Clone, Debug)]
pub struct LinkLimits {
    /// The time that a client has to say `hello`.
    pub hello_timeout: Duration,
    /// The silence after which a peer is pinged.
    pub ping_interval: Duration,
    /// The silence after which the link is closed.
    pub idle_timeout: Duration,
    /// All links that are started with these limits share it.
    pub(super) backlog: BacklogBudget,
}

impl LinkLimits {
    pub fn new(times: &Times, limits: &Limits) -> Self {
        Self {
            hello_timeout: times.hello,
            ping_interval: times.ping,
            idle_timeout: times.silence,
            backlog: BacklogBudget::new(
                limits.unread_kib << 10,
                limits.unread_total_mib.saturating_mul(1 << 20),
            ),
        }
    }
}

impl Default for LinkLimits {
    fn default() -> Self {
        Self::new(&Times::default(), &Limits::default())
    }
}

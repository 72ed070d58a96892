use std::time::Duration;

use crate::config::{Limits, Times};

#[derive(Clone, Copy, Debug)]
pub struct LinkLimits {
    /// The time that a client has to say `hello`.
    pub hello_timeout: Duration,
    /// The silence after which a peer is pinged.
    pub ping_interval: Duration,
    /// The silence after which the link is closed.
    pub idle_timeout: Duration,
    /// How many bytes may wait for a slow reader before the link is closed.
    pub max_backlog: usize,
}

impl LinkLimits {
    pub fn new(times: &Times, limits: &Limits) -> Self {
        Self {
            hello_timeout: times.hello,
            ping_interval: times.ping,
            idle_timeout: times.silence,
            max_backlog: limits.unread_kib << 10,
        }
    }
}

impl Default for LinkLimits {
    fn default() -> Self {
        Self::new(&Times::default(), &Limits::default())
    }
}

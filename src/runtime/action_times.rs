use std::ops::AddAssign;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How long a seat took over its accepted actions, as its clock counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionTimes {
    count: u64,
    total_ns: u64,
    worst_ns: u64,
}

impl ActionTimes {
    /// The times of a single action.
    pub fn of(took: Duration) -> Self {
        let ns = u64::try_from(took.as_nanos()).unwrap_or(u64::MAX);
        Self { count: 1, total_ns: ns, worst_ns: ns }
    }

    /// None with no actions.
    pub fn mean(self) -> Option<Duration> {
        self.total_ns.checked_div(self.count).map(Duration::from_nanos)
    }

    /// None with no actions.
    pub fn worst(self) -> Option<Duration> {
        (self.count > 0).then(|| Duration::from_nanos(self.worst_ns))
    }
}

impl AddAssign for ActionTimes {
    fn add_assign(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.total_ns = self.total_ns.saturating_add(other.total_ns);
        self.worst_ns = self.worst_ns.max(other.worst_ns);
    }
}

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Limits the bytes that wait for slow readers, on each link and on all of a host's together.
#[derive(Clone, Debug)]
pub struct BacklogBudget {
    max_per_link: usize,
    max_total: usize,
    used: Arc<Used>,
}

#[derive(Debug, Default)]
struct Used {
    bytes: AtomicUsize,
    /// How many links have a backlog.
    links: AtomicUsize,
}

/// One link's part of a [`BacklogBudget`]. It is given back when dropped.
pub struct Backlog {
    budget: BacklogBudget,
    bytes: usize,
}

impl BacklogBudget {
    pub fn new(max_per_link: usize, max_total: usize) -> Self {
        Self { max_per_link, max_total: max_total.max(max_per_link), used: Arc::default() }
    }

    pub fn open(&self) -> Backlog {
        Backlog { budget: self.clone(), bytes: 0 }
    }
}

impl Backlog {
    /// Returns whether the link may stay. Past half the total, only those further behind than the
    /// average are dropped, so that the other half is left for readers who are briefly slow.
    #[must_use]
    pub fn set(&mut self, bytes: usize) -> bool {
        let before = std::mem::replace(&mut self.bytes, bytes);
        if bytes == before {
            return true;
        }
        let BacklogBudget { max_per_link, max_total, used } = &self.budget;
        let add = |counter: &AtomicUsize, new: usize, old: usize| {
            let change = new.wrapping_sub(old);
            counter.fetch_add(change, Ordering::Relaxed).wrapping_add(change)
        };
        let total = add(&used.bytes, bytes, before);
        let links = add(&used.links, usize::from(bytes > 0), usize::from(before > 0));
        let is_crowding =
            total > (max_total / 2).max(*max_per_link) && bytes >= total / links.max(1);
        bytes < before || (bytes <= *max_per_link && total <= *max_total && !is_crowding)
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        let _stays = self.set(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_readers_share_one_budget_and_leave_room_for_the_others() {
        let budget = BacklogBudget::new(1000, 10_000);
        let mut stalled: Vec<_> = (0..100).map(|_| budget.open()).collect();
        for bytes in (10..=1000).step_by(10) {
            stalled.retain_mut(|backlog| backlog.set(bytes));
            assert!(budget.used.bytes.load(Ordering::Relaxed) <= 10_000);
            assert!(budget.open().set(5), "a reader that is briefly slow stays");
        }
        assert!((1..=5).contains(&stalled.len()));
        assert!(!stalled[0].set(1001));
        drop(stalled);
        assert_eq!(budget.used.bytes.load(Ordering::Relaxed), 0);
    }
}

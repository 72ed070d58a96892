//! The workers that an arena has heard from lately.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::arena::Fingerprint;
use crate::arena::nats::messages::WorkerInfo;
use crate::arena::nats::queue::ACK_WAIT;

/// More matches at once are of no use to one arena, and each costs it memory.
const MAX_CAPACITY: usize = 4096;
const MAX_REASONS: usize = 10_000;

#[derive(Default)]
pub struct Workers {
    present: HashMap<u64, Worker>,
    /// Why workers have declined matches.
    reasons: HashSet<(u64, String)>,
}

struct Worker {
    info: WorkerInfo,
    /// It counts only while the arena announces itself, since a worker only answers.
    silent_for: Duration,
    /// The programs that it cannot play.
    declined: HashSet<Fingerprint>,
}

impl Workers {
    pub fn is_empty(&self) -> bool {
        self.present.is_empty()
    }

    pub fn capacity(&self) -> NonZeroUsize {
        let jobs = self.present.values().map(|it| it.info.jobs).fold(0, usize::saturating_add);
        NonZeroUsize::new(jobs.min(MAX_CAPACITY)).unwrap_or(NonZeroUsize::MIN)
    }

    /// Tells whether the worker is new.
    pub fn insert(&mut self, info: WorkerInfo) -> bool {
        let is_new = self.present.len() < MAX_CAPACITY && !self.present.contains_key(&info.id);
        if let Some(known) = self.present.get_mut(&info.id) {
            known.silent_for = Duration::ZERO;
        } else if is_new {
            self.present.insert(
                info.id,
                Worker { info, silent_for: Duration::ZERO, declined: HashSet::new() },
            );
        }
        is_new
    }

    pub fn mark_declined(&mut self, info: &WorkerInfo, code: Fingerprint) {
        if let Some(worker) =
            self.present.get_mut(&info.id).filter(|it| it.declined.len() < MAX_REASONS)
        {
            worker.declined.insert(code);
        }
    }

    /// Some worker has played it after all.
    pub fn mark_played(&mut self, code: Fingerprint) {
        for worker in self.present.values_mut() {
            worker.declined.remove(&code);
        }
    }

    pub fn declined_by_all(&self) -> HashSet<Fingerprint> {
        let each = self.present.values().map(|worker| worker.declined.clone());
        each.reduce(|one, other| &one & &other).unwrap_or_default()
    }

    /// Tells whether the worker was present.
    pub fn remove(&mut self, info: &WorkerInfo) -> bool {
        self.present.remove(&info.id).is_some()
    }

    /// Counts so much more `silence`, and removes the workers that have been silent for too long.
    pub fn remove_silent(&mut self, silence: Duration) -> Vec<WorkerInfo> {
        let is_gone = |_: &u64, worker: &mut Worker| {
            worker.silent_for += silence;
            worker.silent_for > ACK_WAIT
        };
        self.present.extract_if(is_gone).map(|(_, worker)| worker.info).collect()
    }

    /// Tells whether the worker has not given this reason before.
    pub fn add_reason(&mut self, info: &WorkerInfo, reason: &str) -> bool {
        self.reasons.len() < MAX_REASONS && self.reasons.insert((info.id, reason.into()))
    }
}

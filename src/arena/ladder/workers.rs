use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::rc::Rc;

use crate::arena::entry::Member;
use crate::arena::pool::{BatchResult, Priority};
use crate::arena::{Fingerprint, Job, RemotePool, WorkerPool};

pub type PendingBatch = Pin<Box<dyn Future<Output = BatchResult>>>;

/// Where the matches that count are played.
#[derive(Clone, Copy)]
pub enum Workers<'a> {
    Local(&'a WorkerPool),
    /// With the arena's own threads, which check what the workers report.
    Remote(&'a RemotePool, &'a Rc<WorkerPool>),
}

impl Workers<'_> {
    /// How many matches they play at once.
    pub fn capacity(self) -> NonZeroUsize {
        match self {
            Self::Local(pool) => pool.capacity(),
            Self::Remote(pool, _) => pool.capacity(),
        }
    }

    /// Whether agents run in their own folders, and so may write there.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Local(_))
    }

    /// The code of the programs that none of them can play now.
    pub fn declined(self) -> HashSet<Fingerprint> {
        match self {
            Self::Local(_) => HashSet::new(),
            Self::Remote(pool, _) => pool.declined(),
        }
    }

    /// `members` are the players of each job.
    pub fn submit(self, jobs: Vec<Job>, members: &[&Member]) -> PendingBatch {
        match self {
            Self::Local(pool) => Box::pin(pool.submit(jobs, Priority::Normal)),
            Self::Remote(pool, local) => Box::pin(pool.submit(jobs, members, local)),
        }
    }
}

use std::num::NonZeroUsize;
use std::pin::Pin;

use crate::arena::entry::Member;
use crate::arena::pool::{BatchResult, Priority};
use crate::arena::{Job, RemotePool, WorkerPool};

pub type Batch = Pin<Box<dyn Future<Output = BatchResult>>>;

/// Where the matches that count are played.
#[derive(Clone, Copy)]
pub enum Workers<'a> {
    Local(&'a WorkerPool),
    Remote(&'a RemotePool),
}

impl Workers<'_> {
    /// How many matches they play at once.
    pub fn capacity(self) -> NonZeroUsize {
        match self {
            Self::Local(pool) => pool.capacity(),
            Self::Remote(pool) => pool.capacity(),
        }
    }

    /// Whether agents run in their own folders, and so may write there.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Local(_))
    }

    /// `members` are the players of each job.
    pub fn submit(self, jobs: Vec<Job>, members: &[&Member]) -> Batch {
        match self {
            Self::Local(pool) => Box::pin(pool.submit(jobs, Priority::Normal)),
            Self::Remote(pool) => Box::pin(pool.submit(jobs, members)),
        }
    }
}

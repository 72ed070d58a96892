//! Where matches are played: on this machine's threads.

mod queue;
mod runner;
mod threads;

use std::io;
use std::num::NonZeroUsize;

pub use queue::{BatchResult, Priority};
use queue::{BatchSender, JobBatch};
pub use runner::Runner;
use threads::Threads;
use tokio::sync::oneshot;

use super::{ArenaError, EventSink, Job};
use crate::config::ConfigError;
use crate::engine::Games;
use crate::players::{Pool, raise_file_limit};

/// The open files of the main thread, the archive and a program that is just starting.
const OTHER_FILES: usize = 32;
const FILES_PER_THREAD: usize = 4;
/// Three pipes and a handle on the process.
const FILES_PER_PROGRAM: usize = 4;

/// Its workers stop after their current match once this is dropped.
pub struct WorkerPool {
    batches: BatchSender,
    threads: NonZeroUsize,
}

impl WorkerPool {
    /// Starts `wanted` threads, or as many as the host has room for, if a match has so many `programs`.
    pub fn start(
        games: &Games,
        programs: usize,
        wanted: NonZeroUsize,
        on_event: &EventSink,
    ) -> io::Result<Self> {
        let files = raise_file_limit();
        let room =
            files.saturating_sub(OTHER_FILES) / (FILES_PER_THREAD + FILES_PER_PROGRAM * programs);

        let (batches, queue) = queue::channel();
        let shared = Threads::new(games.clone(), Pool::new(wanted)?, queue, on_event.clone());
        shared.add()?;
        let mut threads = NonZeroUsize::MIN;
        while threads < wanted {
            let added = if threads.get() < room {
                shared.add().map_err(|error| format!("another thread cannot start: {error}"))
            } else {
                Err(format!("`ulimit -n` allows only {files} open files"))
            };
            if let Err(reason) = added {
                shared.report_fewer(threads.get(), &reason);
                break;
            }
            threads = threads.saturating_add(1);
        }
        Ok(Self { batches, threads })
    }

    /// How many matches it plays at once.
    pub fn capacity(&self) -> NonZeroUsize {
        self.threads
    }

    /// Queues `jobs` at once, for one thread. Dropping the result cancels those not yet begun.
    pub fn submit(
        &self,
        jobs: Vec<Job>,
        priority: Priority,
    ) -> impl Future<Output = BatchResult> + use<> {
        self.send(jobs, priority, false)
    }

    /// For a caller that submits its next batch only after these results. Their processes wait for it.
    #[cfg(feature = "nats")]
    pub async fn play(&self, jobs: Vec<Job>) -> BatchResult {
        self.send(jobs, Priority::Normal, true).await
    }

    fn send(
        &self,
        jobs: Vec<Job>,
        priority: Priority,
        expects_more: bool,
    ) -> impl Future<Output = BatchResult> + use<> {
        let (on_done, results) = oneshot::channel();
        self.batches.send(JobBatch { jobs, played: Vec::new(), expects_more, on_done }, priority);
        async {
            results.await.map_err(|_| ArenaError::Match(ConfigError::new("its thread stopped")))?
        }
    }
}

//! Threads for slow work, such as an agent's thinking.

mod scheduler;

use std::io;
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;

use parking_lot::Mutex;
use scheduler::{Job, Scheduler};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;

use super::Attendance;
use crate::runtime::{Offload, catch_panic};

/// `wanted` threads, or for 0 one for each core.
pub fn thread_count(wanted: usize) -> NonZeroUsize {
    let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    NonZeroUsize::new(wanted).unwrap_or_else(cores)
}

/// A handle for one client's jobs. The threads start when needed, and are shared fairly.
#[derive(Clone)]
pub struct Pool {
    threads: Arc<Threads>,
    address: Option<IpAddr>,
    /// None if someone always waits for the jobs.
    attendance: Option<Attendance>,
}

struct Threads {
    runtime: Option<Runtime>,
    scheduler: Arc<Mutex<Scheduler>>,
}

impl Pool {
    pub fn new(threads: NonZeroUsize) -> io::Result<Self> {
        let scheduler = Scheduler::new(threads.get());
        let mut builder = Builder::new_current_thread();
        builder.max_blocking_threads(scheduler.max_running()).thread_name("thinker");
        // On Linux a priority belongs to one thread, so links and keys can go before agents.
        #[cfg(target_os = "linux")]
        builder.on_thread_start(|| {
            rustix::process::nice(10).ok();
        });
        let threads =
            Threads { runtime: Some(builder.build()?), scheduler: Arc::new(scheduler.into()) };
        Ok(Self { threads: Arc::new(threads), address: None, attendance: None })
    }

    /// A handle whose jobs count as those of `address`. They come last while `attendance` is empty.
    #[must_use]
    pub fn for_client(&self, address: Option<IpAddr>, attendance: Option<Attendance>) -> Self {
        Self { threads: Arc::clone(&self.threads), address, attendance }
    }

    /// How many jobs of all clients wait for a thread.
    #[cfg(feature = "web")]
    pub fn waiting(&self) -> usize {
        self.threads.scheduler.lock().waiting()
    }

    pub fn into_offload(self) -> Offload {
        Arc::new(move |work| self.submit(work))
    }

    /// Runs `work`, unless the result is no longer awaited when its turn comes. None if it panics.
    pub fn compute<T, W>(&self, work: W) -> impl Future<Output = Option<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce() -> T + Send + 'static,
    {
        let (sender, result) = oneshot::channel();
        self.run(move || {
            if !sender.is_closed()
                && let Ok(value) = catch_panic(work)
            {
                sender.send(value).ok();
            }
        });
        async { result.await.ok() }
    }

    /// `work` must not panic.
    pub fn run(&self, work: impl FnOnce() + Send + 'static) {
        self.submit(Box::new(work));
    }

    /// Not generic, so that tokio's task is compiled once and not once for each caller.
    fn submit(&self, work: Box<dyn FnOnce() + Send>) {
        let Threads { runtime: Some(runtime), scheduler } = &*self.threads else { return };
        let mut locked = scheduler.lock();
        locked.push(self.address, Job { work, attendance: self.attendance.clone() });
        while let Some(first) = locked.start_next() {
            let scheduler = Arc::clone(scheduler);
            runtime.spawn_blocking(move || {
                let mut next = Some(first);
                while let Some((job, slot)) = next {
                    (job.work)();
                    let mut scheduler = scheduler.lock();
                    scheduler.finish(slot);
                    next = scheduler.start_next();
                }
            });
        }
    }
}

impl Drop for Threads {
    /// A runtime that is simply dropped waits for an agent that may never finish.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

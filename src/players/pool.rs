use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::runtime::{Builder, Runtime};

/// `wanted` threads, or for 0 one for each core.
pub fn thread_count(wanted: usize) -> NonZeroUsize {
    let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    NonZeroUsize::new(wanted).unwrap_or_else(cores)
}

/// The threads on which agents think. They start when needed, and jobs queue for them.
#[derive(Clone)]
pub struct Pool(Arc<Threads>);

struct Threads(Option<Runtime>);

impl Pool {
    pub fn new(threads: NonZeroUsize) -> io::Result<Self> {
        let mut builder = Builder::new_current_thread();
        builder.max_blocking_threads(threads.get()).thread_name("thinker");
        // On Linux a priority belongs to one thread, so links and keys can go before agents.
        #[cfg(target_os = "linux")]
        builder.on_thread_start(|| {
            rustix::process::nice(10).ok();
        });
        Ok(Self(Arc::new(Threads(Some(builder.build()?)))))
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        if let Some(runtime) = &self.0.0 {
            runtime.spawn_blocking(job);
        }
    }
}

impl Drop for Threads {
    /// A runtime that is simply dropped waits for an agent that may never finish.
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::{io, thread};

use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::players::EXIT_TIMEOUT;
use crate::runtime::{ActionCounter, executor};

/// The threads on which matches run, each with their links.
#[derive(Clone)]
pub struct Workers(Arc<[Worker]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkerId(usize);

impl WorkerId {
    /// The one that also runs the lobby.
    pub const LOBBY: Self = Self(0);
}

pub struct Worker {
    handle: Handle,
    pub action_counter: ActionCounter,
    /// Each unfinished match here holds a copy.
    load: Load,
}

/// Counts a match against its worker until it is dropped.
#[derive(Clone, Default)]
pub struct Load(Arc<()>);

impl Workers {
    /// Starts `count` threads, which stop shortly after `stop`.
    pub fn start(count: NonZeroUsize, stop: &CancellationToken) -> io::Result<Self> {
        let workers = (0..count.get()).map(|_| Worker::start("worker", stop.clone()));
        Ok(Self(workers.collect::<io::Result<_>>()?))
    }

    /// The one with the fewest matches, which is then counted to have one more.
    pub fn least_loaded(&self) -> (WorkerId, Load) {
        let least = (0..self.0.len()).min_by_key(|&index| Arc::strong_count(&self.0[index].load.0));
        let id = least.map_or(WorkerId::LOBBY, WorkerId);
        (id, self.get(id).load.clone())
    }

    pub fn get(&self, id: WorkerId) -> &Worker {
        &self.0[id.0]
    }

    /// How many actions all matches have had.
    pub fn actions(&self) -> u64 {
        self.0.iter().map(|worker| worker.action_counter.get()).sum()
    }
}

impl Worker {
    /// Its thread stops shortly after `stop`.
    pub fn start(name: &str, stop: CancellationToken) -> io::Result<Self> {
        let (action_counter, load) = (ActionCounter::default(), Load::default());
        let (sender, started) = mpsc::channel();
        thread::Builder::new().name(name.into()).spawn(move || match executor() {
            Ok(runtime) => {
                sender.send(Ok(runtime.handle().clone())).ok();
                runtime.block_on(async {
                    stop.cancelled().await;
                    // The actors of its child processes must run until those have exited.
                    tokio::time::sleep(EXIT_TIMEOUT).await;
                });
            }
            Err(error) => drop(sender.send(Err(error))),
        })?;
        Ok(Self { handle: started.recv().map_err(io::Error::other)??, action_counter, load })
    }

    /// Runs `work` on this worker's thread, where it may start actors.
    pub fn run<T, W>(&self, work: W) -> impl Future<Output = Option<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce() -> T + Send + 'static,
    {
        let (sender, done) = oneshot::channel();
        self.spawn(Box::new(move || drop(sender.send(work()))));
        async { done.await.ok() }
    }

    /// Not generic, so that tokio's task is compiled once and not once for each caller.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) {
        self.handle.spawn(async { work() });
    }
}

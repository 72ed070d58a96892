use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use tokio::runtime::{Handle, LocalRuntime};

use super::batching::Batching;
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
    /// Starts all but the first of `count` workers. The first is the calling thread, once it drives
    /// the runtime that is returned. With `nap`, busy workers [batch](Batching) their work.
    pub fn start(count: NonZeroUsize, nap: Option<Duration>) -> io::Result<(Self, LocalRuntime)> {
        let (first, runtime) = Worker::on_this_thread(nap)?;
        let others = (1..count.get()).map(|_| Worker::on_new_thread(nap));
        Ok((Self([Ok(first)].into_iter().chain(others).collect::<io::Result<_>>()?), runtime))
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

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many actions all matches have had.
    pub fn actions(&self) -> u64 {
        self.0.iter().map(|worker| worker.action_counter.read()).sum()
    }
}

impl Worker {
    fn on_this_thread(nap: Option<Duration>) -> io::Result<(Self, LocalRuntime)> {
        let (action_counter, load) = (ActionCounter::default(), Load::default());
        let batching = nap.map(Batching::new).map(Mutex::new);
        let (actions, matches) = (action_counter.clone(), Arc::downgrade(&load.0));
        let runtime = executor(move || {
            let matches = matches.strong_count().saturating_sub(1) as u64;
            let nap =
                batching.as_ref().and_then(|it| it.lock().ok()?.on_idle(actions.read(), matches));
            nap.into_iter().for_each(thread::sleep);
        })?;
        Ok((Self { handle: runtime.handle().clone(), action_counter, load }, runtime))
    }

    /// The thread ends with the process.
    fn on_new_thread(nap: Option<Duration>) -> io::Result<Self> {
        let (sender, started) = mpsc::channel();
        thread::Builder::new().name("worker".into()).spawn(move || {
            match Self::on_this_thread(nap) {
                Ok((worker, runtime)) => {
                    sender.send(Ok(worker)).ok();
                    runtime.block_on(std::future::pending())
                }
                Err(error) => sender.send(Err(error)),
            }
        })?;
        started.recv().map_err(io::Error::other)?
    }

    /// Runs `work` on this worker's thread, where it may start actors.
    pub fn run<T, W>(&self, work: W) -> impl Future<Output = Option<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce() -> T + Send + 'static,
    {
        let done = self.handle.spawn(async { work() });
        async { done.await.ok() }
    }
}

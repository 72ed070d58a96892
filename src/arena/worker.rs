//! The threads that play a tournament's matches.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

use tokio::sync::{Mutex, mpsc, oneshot};

use super::job::Played;
use super::{ArenaError, ArenaEvent, EventSink, Job, Runner};
use crate::engine::Games;
use crate::players::Pool;
use crate::runtime::executor;

pub type BatchResult = Result<Vec<Played>, ArenaError>;

/// One seating of one block.
pub struct JobBatch {
    pub jobs: Vec<Job>,
    /// The results of the first jobs.
    pub played: Vec<Played>,
    pub on_done: oneshot::Sender<BatchResult>,
}

/// What the threads share.
pub struct Workers {
    games: Games,
    pool: Pool,
    queue: Mutex<mpsc::UnboundedReceiver<JobBatch>>,
    requeue: mpsc::WeakUnboundedSender<JobBatch>,
    count: AtomicUsize,
    on_event: EventSink,
}

impl Workers {
    /// With no threads yet. They stop after their current match once the sender is dropped.
    pub fn new(
        games: Games,
        pool: Pool,
        on_event: EventSink,
    ) -> (Arc<Self>, mpsc::UnboundedSender<JobBatch>) {
        let (batches, queue) = mpsc::unbounded_channel();
        let (queue, requeue, count) = (Mutex::new(queue), batches.downgrade(), AtomicUsize::new(0));
        (Arc::new(Self { games, pool, queue, requeue, count, on_event }), batches)
    }

    /// Starts one more thread, and returns once it can play.
    pub fn add(self: &Arc<Self>) -> io::Result<()> {
        let (workers, (on_start, started)) = (Arc::clone(self), std::sync::mpsc::channel());
        thread::Builder::new().name("runner".into()).spawn(move || match executor(|| {}) {
            Ok(runtime) => {
                on_start.send(Ok(())).ok();
                runtime.block_on(workers.work());
            }
            Err(error) => drop(on_start.send(Err(error))),
        })?;
        started.recv().map_err(io::Error::other)??;
        self.count.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    async fn next_batch(&self) -> Option<JobBatch> {
        self.queue.lock().await.recv().await
    }

    async fn work(&self) {
        let mut runner = Runner::new(self.games.clone(), self.pool.clone());
        while let Some(mut batch) = self.next_batch().await {
            match self.play(&mut runner, &mut batch).await {
                Err(ArenaError::Host(why)) => return self.give_up(batch, why).await,
                done => drop(batch.on_done.send(done.map(|()| batch.played))),
            }
        }
        runner.stop_all().await;
    }

    async fn play(&self, runner: &mut Runner, batch: &mut JobBatch) -> Result<(), ArenaError> {
        while let Some(job) = batch.jobs.get(batch.played.len())
            && !batch.on_done.is_closed()
        {
            batch.played.push(runner.play(job).await?);
            (self.on_event)(ArenaEvent::MatchPlayed);
        }
        Ok(())
    }

    /// The host may only be running too much at once, so this thread leaves its batch to the others.
    /// The last thread fails every batch instead.
    async fn give_up(&self, batch: JobBatch, why: String) {
        let jobs = self.count.fetch_sub(1, Ordering::Relaxed) - 1;
        if jobs == 0 {
            let mut next = Some(batch);
            while let Some(batch) = next {
                batch.on_done.send(Err(ArenaError::Host(why.clone()))).ok();
                next = self.next_batch().await;
            }
        } else if let Some(queue) = self.requeue.upgrade() {
            (self.on_event)(ArenaEvent::FewerJobs { jobs, reason: &why });
            queue.send(batch).ok();
        }
    }
}

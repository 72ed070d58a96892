//! The threads that play a tournament's matches.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use tokio::sync::{Mutex, mpsc};
use tokio::time::timeout;

use super::Runner;
use super::queue::{BatchQueue, JobBatch};
use crate::arena::{ArenaError, ArenaEvent, EventSink};
use crate::engine::Games;
use crate::players::Pool;
use crate::runtime::executor;
use crate::text::counted;

/// How long processes wait for a batch that is expected.
const KEEP_TIME: Duration = Duration::from_secs(1);

/// What the threads share.
pub struct Threads {
    games: Games,
    pool: Pool,
    queue: Mutex<BatchQueue>,
    requeue: mpsc::WeakUnboundedSender<JobBatch>,
    count: AtomicUsize,
    on_event: EventSink,
}

impl Threads {
    /// With no threads yet. They stop after their current match once the sender is dropped.
    pub fn new(games: Games, pool: Pool, queue: BatchQueue, on_event: EventSink) -> Arc<Self> {
        let (requeue, count) = (queue.requeue(), AtomicUsize::new(0));
        Arc::new(Self { games, pool, queue: Mutex::new(queue), requeue, count, on_event })
    }

    /// Starts one more thread, and returns once it can play.
    pub fn add(self: &Arc<Self>) -> io::Result<()> {
        let (workers, (on_start, started)) = (Arc::clone(self), std::sync::mpsc::channel());
        thread::Builder::new().name("runner".into()).spawn(move || match executor() {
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

    /// For when the host cannot run as many matches at once as it was asked to.
    pub fn report_fewer(&self, jobs: usize, reason: &str) {
        let line = format!("Playing only {} at once, because {reason}.", counted(jobs, "match"));
        (self.on_event)(ArenaEvent::Notice(&line));
    }

    async fn next_batch(&self) -> Option<JobBatch> {
        self.queue.lock().await.next().await
    }

    async fn work(&self) {
        let mut runner = Runner::new(self.games.clone(), self.pool.clone());
        let mut next = self.next_batch().await;
        while let Some(mut batch) = next {
            let played = self.play(&mut runner, &mut batch).await;
            if let Err(ArenaError::Host(why)) = played {
                return self.give_up(batch, why).await;
            }
            // Whoever gets the last result may then count on every process having ended.
            next = self.queue.try_lock().ok().and_then(|mut queue| queue.try_next());
            if next.is_none() && !batch.expects_more {
                runner.stop_all().await;
            }
            batch.on_done.send(played.map(|()| batch.played)).ok();
            if next.is_none() {
                next = timeout(KEEP_TIME, self.next_batch()).await.ok().flatten();
            }
            if next.is_none() {
                runner.stop_all().await;
                next = self.next_batch().await;
            }
        }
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
            self.report_fewer(jobs, &why);
            queue.send(batch).ok();
        }
    }
}

//! Playing a schedule on several threads, and counting its results in a fixed order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{io, thread};

use tokio::sync::{Mutex, mpsc, oneshot};

use super::job::{Played, Sample};
use super::schedule::Block;
use super::{Archive, ArenaError, ArenaEvent, EventSink, Job, Runner, Schedule, Scoreboard};
use crate::config::ConfigError;
use crate::engine::Games;
use crate::players::Pool;
use crate::runtime::executor;

/// How many blocks may be in flight for each thread. It bounds the results that wait their turn.
const BLOCKS_PER_THREAD: usize = 4;

type BatchResult = Result<Vec<Played>, ConfigError>;
/// One seating of one block, and where its results go.
type JobBatch = (Vec<Job>, oneshot::Sender<BatchResult>);

/// The threads of a running tournament. They stop after their current match once this is dropped.
pub struct WorkerPool {
    batches: mpsc::UnboundedSender<JobBatch>,
    threads: NonZeroUsize,
}

impl WorkerPool {
    pub fn start(games: &Games, threads: NonZeroUsize, on_event: &EventSink) -> io::Result<Self> {
        let (batches, queue) = mpsc::unbounded_channel();
        let (queue, pool) = (Arc::new(Mutex::new(queue)), Pool::new(threads)?);
        for _ in 0..threads.get() {
            let (games, pool, queue, on_event) =
                (games.clone(), pool.clone(), queue.clone(), on_event.clone());
            thread::Builder::new().name("runner".into()).spawn(move || {
                executor(|| {}).map(|runtime| {
                    runtime.block_on(work(Runner::new(games, pool), &queue, &on_event))
                })
            })?;
        }
        Ok(Self { batches, threads })
    }

    /// Plays what the scoreboard lacks, until the schedule ends or the sequential test decides.
    /// Samples are counted in the schedule's order, so the number of threads changes no result.
    pub async fn play(
        &self,
        schedule: &Schedule,
        scoreboard: &mut Scoreboard,
        mut archive: Option<&mut Archive>,
    ) -> Result<(), ArenaError> {
        let mut blocks = schedule.blocks(scoreboard.rounds_done());
        let mut in_flight = VecDeque::new();
        while !scoreboard.is_decided() {
            let room = BLOCKS_PER_THREAD * self.threads.get() - in_flight.len();
            in_flight.extend(
                blocks
                    .by_ref()
                    .take(room)
                    .map(|block| self.submit(schedule, block, archive.is_some())),
            );
            let Some((block, seatings)) = in_flight.pop_front() else { break };
            let mut results = Vec::new();
            for seating in seatings {
                let played = seating.await.unwrap_or(Err(ConfigError::new("its thread stopped")));
                results.push(played.map_err(ArenaError::Match)?.into_iter());
            }
            for round in block.rounds {
                if scoreboard.is_decided() {
                    break;
                }
                let mut sample = Sample {
                    set: block.set,
                    round,
                    matches: results.iter_mut().filter_map(Iterator::next).collect(),
                };
                if let Some(archive) = &mut archive {
                    archive.add(schedule, &mut sample)?;
                }
                scoreboard.add(schedule, &sample);
            }
        }
        Ok(())
    }

    fn submit(
        &self,
        schedule: &Schedule,
        block: Block,
        wants_journals: bool,
    ) -> (Block, Vec<oneshot::Receiver<BatchResult>>) {
        let send = |seating| {
            let jobs = block
                .rounds
                .clone()
                .map(|round| schedule.job(block.set, round, seating, wants_journals));
            let (sender, results) = oneshot::channel();
            self.batches.send((jobs.collect(), sender)).ok();
            results
        };
        let seatings = (0..schedule.seatings()).map(send).collect();
        (block, seatings)
    }
}

async fn work(
    mut runner: Runner,
    queue: &Mutex<mpsc::UnboundedReceiver<JobBatch>>,
    on_event: &EventSink,
) {
    while let Some((jobs, sender)) = async { queue.lock().await.recv().await }.await {
        let play_all = async {
            let mut results = Vec::new();
            for job in jobs.iter().take_while(|_| !sender.is_closed()) {
                results.push(runner.play(job).await?);
                on_event(ArenaEvent::MatchPlayed);
            }
            Ok(results)
        };
        let results = play_all.await;
        sender.send(results).ok();
    }
    runner.stop_all().await;
}

//! Playing a schedule on several threads, and counting its results in a fixed order.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::pin::pin;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::job::Sample;
use super::schedule::Block;
use super::worker::{BatchResult, JobBatch, Workers};
use super::{Archive, ArenaError, ArenaEvent, Entrants, EventSink, Job, Schedule, Scoreboard};
use crate::config::ConfigError;
use crate::engine::Games;
use crate::players::{Pool, raise_file_limit};

/// How many blocks may be in flight for each thread. It bounds the results that wait their turn.
const BLOCKS_PER_THREAD: usize = 4;
/// Results are recorded together, since each time costs a wait for the disk.
const COMMIT_INTERVAL: Duration = Duration::from_secs(1);
/// The open files of the main thread, the archive and a program that is just starting.
const OTHER_FILES: usize = 32;
const FILES_PER_THREAD: usize = 4;
/// Three pipes and a handle on the process.
const FILES_PER_PROGRAM: usize = 4;

/// The threads of a running tournament. They stop after their current match once this is dropped.
pub struct WorkerPool {
    batches: mpsc::UnboundedSender<JobBatch>,
    pub threads: NonZeroUsize,
}

impl WorkerPool {
    /// Starts `wanted` threads, or as many as the host has room for.
    pub fn start(
        games: &Games,
        entrants: &Entrants,
        wanted: NonZeroUsize,
        on_event: &EventSink,
    ) -> io::Result<Self> {
        let files = raise_file_limit();
        let programs = entrants.agents.iter().filter(|agent| agent.program.is_some()).count();
        let per_thread = FILES_PER_THREAD + FILES_PER_PROGRAM * programs.min(entrants.players);
        let room = files.saturating_sub(OTHER_FILES) / per_thread;

        let (workers, batches) = Workers::new(games.clone(), Pool::new(wanted)?, on_event.clone());
        workers.add()?;
        let mut threads = NonZeroUsize::MIN;
        while threads < wanted {
            let added = if threads.get() < room {
                workers.add().map_err(|error| format!("another thread cannot start: {error}"))
            } else {
                Err(format!("`ulimit -n` allows only {files} open files"))
            };
            if let Err(reason) = added {
                on_event(ArenaEvent::FewerJobs { jobs: threads.get(), reason: &reason });
                break;
            }
            threads = threads.saturating_add(1);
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
        let mut commits = tokio::time::interval(COMMIT_INTERVAL);
        while !scoreboard.is_decided() {
            let room = BLOCKS_PER_THREAD * self.threads.get() - in_flight.len();
            in_flight.extend(
                blocks
                    .by_ref()
                    .take(room)
                    .map(|block| self.submit_block(schedule, block, archive.is_some())),
            );
            let Some((block, seatings)) = in_flight.pop_front() else { break };
            let mut results = Vec::new();
            for seating in seatings {
                let mut seating = pin!(seating);
                let played = loop {
                    tokio::select! {
                        biased;
                        _ = commits.tick() => archive.as_deref_mut().map_or(Ok(()), Archive::commit)?,
                        played = &mut seating => break played,
                    }
                    commits.reset();
                };
                results.push(played?.into_iter());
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

    /// Queues `jobs` at once, for one thread. Dropping the result cancels those not yet begun.
    pub fn submit(&self, jobs: Vec<Job>) -> impl Future<Output = BatchResult> + use<> {
        let (on_done, results) = oneshot::channel();
        self.batches.send(JobBatch { jobs, played: Vec::new(), on_done }).ok();
        async {
            results.await.map_err(|_| ArenaError::Match(ConfigError::new("its thread stopped")))?
        }
    }

    fn submit_block(
        &self,
        schedule: &Schedule,
        block: Block,
        wants_journals: bool,
    ) -> (Block, Vec<impl Future<Output = BatchResult> + use<>>) {
        let send = |seating| {
            let jobs = block
                .rounds
                .clone()
                .map(|round| schedule.job(block.set, round, seating, wants_journals));
            self.submit(jobs.collect())
        };
        let seatings = (0..schedule.seatings()).map(send).collect();
        (block, seatings)
    }
}

//! One of a worker's jobs, which plays one batch at a time.

use std::convert::Infallible;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};

use super::agents::Prepared;
use super::arenas::Arenas;
use super::delivery::{Delivery, HEARTBEAT_INTERVAL};
use super::intake::{DECLINE_PAUSE, Intake};
use super::ready_program::Unready;
use crate::arena::nats::messages::{BatchId, Reply, Request};
use crate::arena::nats::queue::{Queue, RequestError};
use crate::arena::{ArenaError, WorkerPool};

/// After a restart of the broker, an arena may take a while to reconnect.
const MAX_MISSED_HEARTBEATS: u32 = 3;
const RETRY_DELAY: Duration = Duration::from_millis(500);

pub struct Slot<'a> {
    arenas: &'a Arenas,
    pool: &'a WorkerPool,
    current: Option<Delivery>,
    /// The matches whose results an arena has taken.
    pub played: u64,
}

impl<'a> Slot<'a> {
    pub fn new(arenas: &'a Arenas, pool: &'a WorkerPool) -> Self {
        Self { arenas, pool, current: None, played: 0 }
    }

    /// It ends only if this machine cannot run programs.
    pub async fn run(&mut self, intake: &Mutex<Intake<'_>>) -> Result<Infallible, ArenaError> {
        loop {
            // A cancelled match still has its thread until it ends.
            self.pool.play(Vec::new()).await?;
            let (delivery, prepared) = intake.lock().await.next().await;
            let delivery = &*self.current.insert(delivery);
            let (queue, count) = (&delivery.queue, prepared.jobs.len() as u64);
            let run = queue.run;
            self.arenas.notice_once(run, format!("Playing {} for an arena.", prepared.game));
            let id = prepared.id;
            let ended = tokio::select! {
                biased;
                played = play(self.pool, queue, prepared) => played?,
                ended = while_wanted(queue, id) => Err(ended),
                never = delivery.keep() => match never {},
            };
            self.played += if ended.is_ok() { count } else { 0 };
            match ended {
                Ok(()) | Err(Unready::NotWanted) => {
                    if let Some(delivery) = self.current.take() {
                        delivery.finish().await;
                    }
                }
                Err(Unready::Declined(reason)) => {
                    self.arenas.decline(run, reason).await;
                    self.arenas.end_turn(run, DECLINE_PAUSE);
                }
                Err(Unready::Unreachable) => {}
            }
            self.give_back().await;
        }
    }

    /// Lets another worker have the current batch at once.
    pub async fn give_back(&mut self) {
        if let Some(delivery) = self.current.take() {
            delivery.give_back().await;
        }
    }
}

/// Plays the matches, and sends their results until the arena answers.
async fn play(
    pool: &WorkerPool,
    queue: &Queue,
    prepared: Prepared,
) -> Result<Result<(), Unready>, ArenaError> {
    let Prepared { id, jobs, programs, .. } = prepared;
    let started = Instant::now();
    let running: Vec<_> = programs.iter().map(|program| program.files.mark_running()).collect();
    let matches = match pool.play(jobs).await {
        Err(ArenaError::Match(why)) => return Ok(Err(Unready::because(why))),
        played => played?,
    };
    drop(running);
    if let Some(changed) = programs.iter().find(|program| program.has_changed()) {
        let name = &changed.program.name;
        return Ok(Err(Unready::because(format!("the files of `{name}` changed as it played"))));
    }
    let results = Request::Played { batch: id, matches, took: started.elapsed() };
    loop {
        match queue.request(&results).await {
            Ok(Reply::NotWanted) => return Ok(Err(Unready::NotWanted)),
            Ok(Reply::Refused(why)) => return Ok(Err(Unready::because(why))),
            Ok(_) => return Ok(Ok(())),
            Err(_) => sleep(RETRY_DELAY).await,
        }
    }
}

/// Resolves once the arena has no more use for the batch, or has stopped.
async fn while_wanted(queue: &Queue, batch: BatchId) -> Unready {
    let mut missed = 0;
    while missed < MAX_MISSED_HEARTBEATS {
        sleep(HEARTBEAT_INTERVAL).await;
        match queue.request(&Request::Playing(batch)).await {
            Ok(Reply::NotWanted) => return Unready::NotWanted,
            Err(RequestError::NoArena) => missed += 1,
            Ok(_) | Err(RequestError::Other(_)) => missed = 0,
        }
    }
    Unready::Unreachable
}

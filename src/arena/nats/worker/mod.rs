//! `playhouse worker`: plays the matches of every arena on a broker.

mod agents;
mod arenas;
mod delivery;
mod fetched_agents;
mod intake;
mod own_agents;
mod ready_program;
mod slot;

use std::pin::pin;
use std::time::Duration;

use agents::Agents;
use arenas::Arenas;
use futures_util::future::try_join_all;
use intake::Intake;
use itertools::Itertools;
use slot::Slot;
use tokio::sync::Mutex;

use super::broker::Broker;
use super::messages::{ANNOUNCEMENTS, WorkerInfo};
use crate::arena::{ArenaError, ArenaEvent, WorkerOptions, WorkerPool};
use crate::engine::Games;
use crate::model::Name;
use crate::text::counted;

/// The worker cannot know its games beforehand, so it keeps enough files free for this many.
const PROGRAMS_PER_MATCH: usize = 4;
const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

/// Runs until `shutdown` resolves, and gives the number of matches that it has played.
pub async fn run_worker(
    games: &Games,
    options: WorkerOptions,
    shutdown: impl Future,
) -> Result<u64, ArenaError> {
    let mut shutdown = pin!(shutdown);
    let on_event = &options.on_event;
    let agents = Agents::new(games, &options)?;
    let broker = tokio::select! {
        _ = &mut shutdown => return Ok(0),
        broker = Broker::connect(&options.nats, on_event) => broker?,
    };
    let announcements = broker.client.subscribe(ANNOUNCEMENTS).await;
    let announcements = announcements.map_err(|error| ArenaError::Broker(error.to_string()))?;
    let pool = WorkerPool::start(games, PROGRAMS_PER_MATCH, options.jobs, on_event);
    let pool = pool.map_err(ArenaError::Thread)?;
    let name = format!("{}:{}", gethostname::gethostname().display(), std::process::id());
    let info = WorkerInfo {
        id: rand::random(),
        name: Name::shortened(&name),
        jobs: pool.capacity().get(),
    };
    let (url, jobs) = (&broker.url, counted(info.jobs, "job"));
    on_event(ArenaEvent::Notice(&format!("Worker {name} is connected to {url}, with {jobs}.")));

    let arenas = Arenas::new(broker.clone(), info, on_event.clone());
    let intake = Mutex::new(Intake::new(&arenas, agents));
    let mut slots = (0..pool.capacity().get()).map(|_| Slot::new(&arenas, &pool)).collect_vec();
    let ended = tokio::select! {
        // A service manager signals the agents too, and what that does to them must not count.
        biased;
        _ = shutdown => Ok(()),
        () = arenas.listen(announcements) => Err(ArenaError::Broker("the connection has closed".into())),
        Err(error) = try_join_all(slots.iter_mut().map(|slot| slot.run(&intake))) => Err(error),
    };
    let leave = async {
        for slot in &mut slots {
            slot.give_back().await;
        }
        arenas.leave().await;
        broker.client.flush().await.ok();
    };
    tokio::time::timeout(LEAVE_TIMEOUT, leave).await.ok();
    ended.map(|()| slots.iter().map(|slot| slot.played).sum())
}

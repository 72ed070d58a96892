//! Tournaments: many matches between agents, and what they say about the agents. [`run`] plays one,
//! [`run_worker`] plays matches for one, and [`check`] tries a single agent.

pub mod check;
mod entry;
pub mod files;
mod folder;
mod history;
mod job;
mod ladder;
#[cfg_attr(not(feature = "nats"), path = "nats/unsupported.rs")]
mod nats;
mod options;
mod pool;
mod publish;
pub mod report;
mod requirements;
mod schedule;
mod scoreboard;
mod setup;
mod snapshot;
mod stats;
mod tournament;
mod version;

use std::pin::pin;
use std::rc::Rc;

pub use entry::Skipped;
use entry::{Entrants, Roster};
pub use folder::ArchiveError;
use history::{History, Sample};
pub use job::Entrant;
use job::Job;
use ladder::{Ladder, Workers};
use nats::RemotePool;
pub use nats::run_worker;
pub use options::{
    ArenaError, ArenaEvent, ArenaOptions, EventSink, LastFailure, Results, WorkerOptions,
};
use pool::{Runner, WorkerPool};
pub use publish::Redaction;
use scoreboard::Scoreboard;
use setup::Setup;
pub use snapshot::{Snapshot, Snapshots};
pub use stats::{Bounds, Comparison, Record};
use tokio::sync::mpsc;
pub use tournament::{EntryId, Tournament};
use version::Fingerprint;

use crate::config::ConfigError;
use crate::engine::Games;

/// Plays a tournament, or what its folder still lacks, until it is complete or `shutdown` resolves.
/// Under `watch` it is never complete. An error means that no match was played.
pub async fn run(
    games: &Games,
    mut options: ArenaOptions,
    shutdown: impl Future,
) -> Result<Results, ArenaError> {
    let mut shutdown = pin!(shutdown);
    let setup = Setup::new(games, &mut options)?;
    let ArenaOptions { config, jobs, on_event, .. } = &options;
    let mut saved = None;
    if let Some(out) = &config.out {
        saved = folder::read_tournament(out)?;
        saved.iter().try_for_each(|saved| setup.check(out, saved))?;
        folder::recover_outputs(out);
    }
    let warn = |line: &str| on_event(ArenaEvent::Notice(line));
    let enter = async {
        let mut remote = None;
        if config.nats.url.is_some() {
            remote = Some(RemotePool::connect(&options).await?);
        }
        let mut entrants = Entrants::gather(games, &setup, &options, saved.as_ref(), &warn).await?;
        check_roster(&entrants.roster()?, &setup, &options)?;
        let workers = WorkerPool::start(games, entrants.programs_per_match(), *jobs, on_event);
        let workers = Rc::new(workers.map_err(ArenaError::Thread)?);
        entrants.run_trials(&workers).await?;
        Ok::<_, ArenaError>((entrants, workers, remote))
    };
    let (mut entrants, workers, remote) = tokio::select! {
        biased;
        _ = &mut shutdown => return Err(ArenaError::Interrupted),
        entered = enter => entered?,
    };
    let roster = entrants.roster()?;
    check_roster(&roster, &setup, &options)?;
    let players =
        remote.as_ref().map_or(Workers::Local(&workers), |it| Workers::Remote(it, &workers));
    let mut ladder = Ladder::open(&setup, &options, players, roster)?;
    let (changes, rosters) = mpsc::unbounded_channel();
    let changes = config.watch.then_some(changes);
    let watch = async {
        match changes {
            Some(changes) => entry::watch(&mut entrants, &workers, changes).await,
            None => std::future::pending().await,
        }
    };
    let played = tokio::select! {
        // A service manager signals the agents too, and what that does to them must not count.
        biased;
        _ = shutdown => Err(ArenaError::Interrupted),
        Err(error) = watch => Err(error),
        played = ladder.play(rosters) => played,
    };
    let results = ladder.finish(played.err());
    if let Some(remote) = remote {
        remote.close().await;
    }
    Ok(results)
}

/// Under `watch`, an agent that is missing may still come.
fn check_roster(roster: &Roster, setup: &Setup, options: &ArenaOptions) -> Result<(), ConfigError> {
    let ArenaOptions { config, sprt, .. } = options;
    if config.watch && !config.hand_ins.folders.is_empty() {
        return Ok(());
    }
    roster.check_count(setup.players)?;
    if sprt.is_some() && roster.members.len() < 2 {
        return Err(ConfigError::new("a sequential test needs two agents").help("add an --agent"));
    }
    if let Some(name) = config.anchor.as_ref().filter(|it| roster.position(&it.value).is_none()) {
        return Err(roster.missing(name));
    }
    if let Some(name) = config.gauntlet.as_ref().filter(|it| roster.positions(&it.value).is_empty())
    {
        return Err(roster.missing(name));
    }
    let agents = if sprt.is_some() && setup.players == 1 { 2 } else { roster.members.len() };
    let needed = schedule::matches_per_seed(agents, setup.players);
    if config.max_matches.is_some_and(|limit| limit < needed as u64) {
        let error = ConfigError::new("the limit on matches leaves no seed to play");
        return Err(error.help(format!("one seed takes {needed} matches")));
    }
    Ok(())
}

//! Tournaments: many matches between agents, and what they say about the agents. [`run`] plays one,
//! and [`check`] tries a single agent.

mod archive;
pub mod check;
mod entrants;
mod files;
mod job;
mod options;
mod report;
mod requirements;
mod results;
mod runner;
mod schedule;
mod scoreboard;
mod skipped;
mod start_check;
mod stats;
mod tournament;
mod trial;
mod worker;
mod worker_pool;

use std::pin::pin;
use std::sync::Arc;

use archive::Archive;
pub use archive::ArchiveError;
use entrants::Entrants;
use job::{Entrant, Job};
pub use options::{ArenaError, ArenaEvent, ArenaOptions, EventSink};
pub use results::Results;
use runner::Runner;
use schedule::Schedule;
use scoreboard::Scoreboard;
pub use skipped::Skipped;
pub use stats::Bounds;
pub use tournament::Tournament;
use worker_pool::WorkerPool;

use crate::config::ConfigError;
use crate::engine::{GameEntry, Games};
use crate::journal::draw_seed;
use crate::model::SetupError;

const DEFAULT_GAMES: u32 = 100;
/// A sequential test stops by itself, so it is given room.
const DEFAULT_SPRT_GAMES: u32 = 20_000;
const MAX_GAMES: u32 = 1_000_000_000;

/// Plays a tournament, or what its folder still lacks, until it is complete or `shutdown` resolves.
/// An error means that no match was played.
pub async fn run(
    games: &Games,
    mut options: ArenaOptions,
    shutdown: impl Future,
) -> Result<Results, ArenaError> {
    let mut shutdown = pin!(shutdown);
    let game = games.find(&options.config.game)?;
    let given = game.read_folders(options.config.options)?;
    options.config.options = game.with_preset(options.config.preset.as_ref(), given)?;
    let ArenaOptions { config, jobs, on_event, .. } = &options;
    let games_per_set = games_per_set(&options)?;
    let enter = async {
        let mut entrants = Entrants::gather(games, game, &options).await?;
        let saved = config.out.as_deref().map(Archive::tournament_in).transpose()?.flatten();
        let workers = WorkerPool::start(games, &entrants, *jobs, on_event);
        let workers = workers.map_err(ArenaError::Thread)?;
        entrants.withdraw_late(game, &workers, saved.as_ref(), on_event).await?;
        Ok::<_, ArenaError>((entrants, saved, workers))
    };
    let (entrants, saved, workers) = tokio::select! {
        biased;
        _ = &mut shutdown => return Err(ArenaError::Interrupted),
        entered = enter => entered?,
    };
    let tournament = tournament(game, &entrants, &options, games_per_set, saved)?;
    let mut schedule = Schedule::new(tournament, config.max_matches)?;
    let mut scoreboard = Scoreboard::new(&schedule, game.spec.score_ranking, config.out.is_some());
    let archive = config.out.as_deref().map(|out| Archive::open(out, &schedule, &mut scoreboard));
    let mut archive = archive.transpose()?;
    schedule.extra_matches = scoreboard.extra_matches;

    let (tournament, planned, done) =
        (&schedule.tournament, schedule.matches(), scoreboard.matches);
    on_event(ArenaEvent::Started { tournament, planned, done, jobs: workers.threads });
    let played = tokio::select! {
        // A service manager signals the agents too, and what that does to them must not count.
        biased;
        _ = shutdown => Err(ArenaError::Interrupted),
        played = workers.play(&schedule, &mut scoreboard, archive.as_mut()) => played,
    };
    drop(workers);
    Ok(Results::new(schedule, scoreboard, entrants.skipped, archive, played.err()))
}

fn games_per_set(options: &ArenaOptions) -> Result<u32, ConfigError> {
    let default = if options.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
    let games = options.config.games.unwrap_or(default);
    SetupError::check_range("games", games, 1..=MAX_GAMES).map_err(ConfigError::new)?;
    Ok(games)
}

fn tournament(
    game: &GameEntry,
    entrants: &Entrants,
    options: &ArenaOptions,
    games: u32,
    saved: Option<Tournament>,
) -> Result<Tournament, ArenaError> {
    let ArenaOptions { config, sprt, .. } = options;
    if sprt.is_some() && entrants.agents.len() < 2 {
        return Err(ConfigError::new("a sequential test needs two agents")
            .help("add an --agent")
            .into());
    }
    // A folder from an earlier release lacks the options that were added since.
    let same_options = saved.as_ref().map(|saved| &saved.options).filter(|stored| {
        game.complete_options(stored, entrants.players).as_ref() == Some(&*entrants.game_options)
    });
    Ok(Tournament {
        game: game.name().into(),
        options: Arc::clone(same_options.unwrap_or(&entrants.game_options)),
        agents: entrants.agents.clone(),
        players: entrants.players,
        games,
        seed: config.seed.or(saved.map(|saved| saved.seed)).unwrap_or_else(draw_seed),
        sprt: *sprt,
        withdrawn: entrants.withdrawn.clone(),
    })
}

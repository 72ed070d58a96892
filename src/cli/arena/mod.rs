mod field;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use field::Field;
use indicatif::{ProgressBar, ProgressStyle};
use tracing::level_filters::LevelFilter;

use super::flags::{LogFlags, names_a_file};
use super::signals::Signals;
use super::{Failure, diagnostics, output};
use crate::arena::{Archive, ArchiveError, Bounds, Schedule, Scoreboard, Tournament, WorkerPool};
use crate::config::{ArenaConfig, ConfigError, Located, SeatConfig, TimeLimit};
use crate::engine::Catalog;
use crate::journal::draw_seed;
use crate::model::{Seed, SetupError};
use crate::players::thread_count;
use crate::text::counted;

const DEFAULT_GAMES: u32 = 100;
/// A sequential test stops by itself, so it is given room.
const DEFAULT_SPRT_GAMES: u32 = 20_000;
const MOST_GAMES: u32 = 1_000_000_000;
const EXAMPLES: &str = "Examples:
  playhouse arena battleship --agent hunter --agent greedy --games 200
  playhouse arena battleship --agent ./v2 --agent ./v1 --sprt 0,20
  playhouse arena naval-war --agents class --out results
  playhouse arena config/tournament.toml";

/// Play a round robin between agents, and rate them
#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("log_dir", |it| it.help("The folder for diagnostics. Journals go to --out")),
    mut_arg("no_log", |it| it.help("Write no diagnostics"))
)]
pub struct Arena {
    /// A game from `playhouse list`, or a tournament's file
    #[arg(value_name = "GAME|FILE.toml")]
    what: String,
    /// Enter an agent: a built-in one, a folder or exec:COMMAND [default: the built-in ones]
    #[arg(long = "agent", value_name = "[NAME=]PLAYER")]
    agents: Vec<String>,
    /// Enter every agent in this folder, skipping the broken ones
    #[arg(long = "agents", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The seats of each match [default: the game's usual number, or its fewest for a lone agent]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Matches for each set of agents, rounded up to play each seed in every seating [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Play no more than this in all, shared evenly among the sets
    #[arg(long, value_name = "N")]
    max_matches: Option<u64>,
    /// Matches at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Stop once the first agent is known to be nearer LOW or HIGH Elo above the second
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Bounds>,
    /// Keep tables, journals and a report here. The same command then goes on where it stopped
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A game option; dotted keys reach into tables
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Repeat a tournament [default: drawn from the operating system]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// The time for one action [default: 10s for a program, otherwise none]
    #[arg(long, value_name = "DURATION")]
    clock: Option<TimeLimit>,
    /// Print only the standings, as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    logs: LogFlags,
}

impl Arena {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let mut signals = Signals::catch()?;
        diagnostics::start(self.logs.folder(None), LevelFilter::WARN);
        let mut config = self.config()?;
        let game = catalog.find(&config.game)?;
        config.options = game.read_folders(config.options)?;
        let field = Field::gather(catalog, game, &config, &self.folders, &mut signals).await?;
        let saved = config.out.as_deref().map(Archive::tournament_in).transpose()?.flatten();
        let sprt =
            self.sprt.map_or_else(|| configured_bounds(&config), |bounds| Ok(Some(bounds)))?;
        if sprt.is_some() && field.agents.len() < 2 {
            return Err(ConfigError::new("a sequential test needs two agents")
                .help("add an --agent")
                .into());
        }
        let games =
            config.games.unwrap_or(if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES });
        SetupError::check_range("games", games, 1..=MOST_GAMES).map_err(ConfigError::new)?;
        let tournament = Tournament {
            game: game.name().into(),
            options: field.options.into(),
            agents: field.agents,
            players: field.players,
            games,
            seed: config.seed.or(saved.map(|saved| saved.seed)).unwrap_or_else(draw_seed),
            sprt,
        };
        let schedule = Schedule::new(tournament, config.max_matches)?;
        let mut scoreboard = Scoreboard::new(&schedule, game.about().score, config.out.is_some());
        let mut archive = config
            .out
            .as_deref()
            .map(|out| Archive::open(out, &schedule, &mut scoreboard))
            .transpose()?;

        let threads = thread_count(self.jobs.map_or(0, usize::from));
        let progress = announce(&schedule, scoreboard.matches, threads);
        let season = WorkerPool::start(catalog, threads, &progress)?;
        let played = tokio::select! {
            played = season.play(&schedule, &mut scoreboard, archive.as_mut()) => Some(played),
            () = signals.next() => None,
        };
        drop(season);
        progress.finish_and_clear();

        let report = scoreboard.summarize(&schedule, &field.skipped, |summary| {
            if self.json {
                output::print_line(scoreboard.json(&schedule));
            } else {
                output::print(&summary.text().into());
            }
            archive.map(|archive| archive.finish(summary)).transpose()
        })?;
        report
            .iter()
            .for_each(|path| output::note(format_args!("The report is {}", output::quoted(path))));
        match played {
            None if report.is_some() => output::note("Stopped early. The same command goes on."),
            None => output::note("Stopped early. With --out, a tournament can go on later."),
            Some(played) => played.map_err(Failure::because)?,
        }
        match scoreboard.failures {
            0 => Ok(()),
            count => Err(Failure::because(format!(
                "the game itself failed in {}, whose seeds are left out",
                counted(count, "match")
            ))),
        }
    }

    /// The file, with the flags laid over it.
    fn config(&self) -> Result<ArenaConfig, ConfigError> {
        let mut file = if names_a_file(&self.what) {
            ArenaConfig::load(Path::new(&self.what))?
        } else {
            ArenaConfig { game: Located::argument("arena", &self.what), ..ArenaConfig::default() }
        };
        if !self.agents.is_empty() {
            file.agents = self
                .agents
                .iter()
                .map(|flag| SeatConfig::from_flag("--agent", flag))
                .collect::<Result<_, _>>()?;
        }
        file.agents.iter_mut().for_each(|agent| agent.clock = self.clock.or(agent.clock));
        Ok(ArenaConfig {
            options: file.options.with_settings(&self.settings)?,
            seed: self.seed.or(file.seed),
            clock: self.clock.or(file.clock),
            players: self.players.or(file.players),
            games: self.games.or(file.games),
            max_matches: self.max_matches.or(file.max_matches),
            out: self.out.clone().or(file.out),
            ..file
        })
    }
}

fn configured_bounds(config: &ArenaConfig) -> Result<Option<Bounds>, ConfigError> {
    let parse = |Located { value: [low, high], origin }: &Located<[f64; 2]>| {
        format!("{low},{high}").parse().map_err(|why: String| ConfigError::new(why).at(origin))
    };
    config.sprt.as_ref().map(parse).transpose()
}

/// Says what is to be played, and gives a progress bar, which shows only at a terminal.
fn announce(schedule: &Schedule, done: u64, threads: NonZeroUsize) -> ProgressBar {
    let Tournament { game, agents, seed, sprt, .. } = &schedule.tournament;
    let most = if sprt.is_some() { "Up to " } else { "" };
    let (matches, agents) = (counted(schedule.matches(), "match"), agents.len());
    output::note(format_args!(
        "{most}{matches} of {game}; agents: {agents}, jobs: {threads}, seed: {}",
        seed.0
    ));
    if done > 0 {
        output::note(format_args!("{done} are played already."));
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    ProgressBar::new(schedule.matches())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_position(done)
}

impl From<ArchiveError> for Failure {
    fn from(error: ArchiveError) -> Self {
        match error {
            ArchiveError::Taken(_) => ConfigError::new(error).into(),
            other => Self::because(other),
        }
    }
}

mod events;
mod site;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, value_parser};
use events::Printer;
use site::{SiteFlags, SiteWriter};
use tokio::sync::watch;
use tracing::level_filters::LevelFilter;

use super::flags::{LogFlags, names_a_file};
use super::nats_flags::NatsFlags;
use super::pages::{self, Pages};
use super::program_flags::ProgramFlags;
use super::signals::Signals;
use super::{Failure, diagnostics, output};
use crate::arena::{self, ArenaError, ArenaOptions, Bounds};
use crate::config::{ArenaConfig, ConfigError, Located, SeatConfig, TimeLimit};
use crate::model::{Seed, printable};
use crate::players::thread_count;
use crate::registry::Catalog;
use crate::text::{counted, shell_quoted};
use crate::web::{SiteError, SiteFolder};

const EXAMPLES: &str = "Examples:
  playhouse arena battleship --agent hunter --agent greedy --games 200
  playhouse arena battleship --agent ./v2 --agent ./v1 --sprt 0,20
  playhouse arena naval-war --agents class --out results
  playhouse arena battleship --agents class --sandbox --out results --watch --web
  playhouse arena naval-war --agent ./mine --agent greedy --tune mine.depth=1,2,3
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
    /// Enter an agent: a built-in one, a folder, a file, a zip or exec:COMMAND [default: the built-in ones]
    #[arg(long = "agent", value_name = "[NAME=]PLAYER")]
    agents: Vec<String>,
    /// Enter every folder, file and zip in this folder, skipping the broken ones
    #[arg(long = "agents", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The seats of each match [default: the game's usual number, or its fewest for a single agent]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Matches for each set of agents, rounded up to play each seed in every seating [default: the folder's, or 100, or 20000 with --sprt]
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
    /// Play only the sets that hold this agent
    #[arg(long, value_name = "NAME")]
    gauntlet: Option<String>,
    /// Give this agent a rating of 0 [default: the average is 0]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// Enter an agent once for each value of a setting, and say which is best. One value just sets it
    #[arg(long, value_name = "NAME.KEY=A,B")]
    tune: Vec<String>,
    /// Keep tables, journals, a report and a site here. A later run then plays only the matches that are missing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep running, and take in new and changed agents. Needs --out
    #[arg(long)]
    watch: bool,
    /// A named set of options, which `playhouse list` shows; --set goes over it
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Set a game option; write a nested one as table.key
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// The random seed, to repeat a tournament [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// The time for one action [default: 10s for a program, otherwise none]
    #[arg(long, value_name = "DURATION")]
    clock: Option<TimeLimit>,
    /// Print only the standings, as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    logs: LogFlags,
    #[command(flatten)]
    site: SiteFlags,
    #[command(flatten)]
    nats: NatsFlags,
}

impl Arena {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let config = self.config()?;
        let mut signals = Signals::catch()?;
        diagnostics::start(self.logs.folder(None), LevelFilter::WARN);
        if !self.folders.is_empty() && !config.programs.sandbox {
            output::note(
                "These agents run as you, with your files and network; --sandbox confines them.",
            );
        }
        let sprt = self.sprt.map_or_else(|| configured_bounds(&config), |it| Ok(Some(it)))?;
        let is_watching = config.watch;
        let printer = Printer::new(sprt.is_some());
        let game = catalog.web_game(catalog.games.find(&config.game)?);
        let folder = |out| SiteFolder::new(out, game.clone(), config.site.replays.into());
        let writer = config.out.clone().map(folder).map(SiteWriter::new).transpose()?;
        let pages = Pages::bind(&self.site.access(&config.site)?, None)?;
        if let Some(pages) = &pages {
            output::note(pages.invitation());
        }
        let (sender, snapshots) = watch::channel(None);
        let options = ArenaOptions {
            sprt,
            config,
            jobs: thread_count(self.jobs.map_or(0, usize::from)),
            command_name: output::command_name(),
            on_event: printer.sink(),
            snapshots: (pages.is_some() || is_watching).then_some(sender),
        };
        let pages = pages.map(|pages| pages.serve_results(game, snapshots.clone()));
        let run = pages::beside(arena::run(&catalog.games, options, signals.next()), pages);
        let on_event = printer.sink();
        let results = match writer.as_ref().filter(|_| is_watching) {
            Some(writer) => tokio::select! {
                results = run => results,
                never = writer.follow(snapshots, &on_event) => match never {},
            },
            None => run.await,
        };
        printer.finish();
        let results = results??;

        if self.json {
            output::print_line(results.snapshot.json());
        } else {
            output::print(&results.snapshot.summary().text().into());
        }
        if let Some(path) = &results.report {
            output::note(format_args!("The report is {}", shell_quoted(path)));
        }
        let mut site = None;
        if let Some(writer) = writer.filter(|_| results.report.is_some()) {
            site = signals.or(writer.write(Arc::clone(&results.snapshot))).await;
        }
        match site {
            Some(Ok(path)) => output::note(format_args!("The site is {}", shell_quoted(&path))),
            // A folder that had such a file before there were sites must keep working.
            Some(Err(error @ SiteError::Foreign(_))) => {
                output::note(printable(&format!("warning: {error}")))
            }
            Some(Err(error)) if results.error.is_none() => return Err(Failure::because(error)),
            Some(Err(_)) | None => {}
        }
        match &results.error {
            Some(ArenaError::Interrupted) if is_watching => {
                output::note("Stopped. Run the same command again to resume.");
            }
            Some(ArenaError::Interrupted) if results.report.is_some() => {
                output::note("Stopped early. Run the same command again to resume.");
            }
            Some(ArenaError::Interrupted) => {
                output::note("Stopped early. With --out, a tournament can be resumed later.");
            }
            Some(error) => return Err(Failure::because(error)),
            None => {}
        }
        match results.snapshot.failed_matches() {
            0 => Ok(()),
            count => Err(Failure::because(format!(
                "the game itself failed in {}, whose seeds are left out",
                counted(count, "match")
            ))),
        }
    }

    /// The file, if one is named, with the flags applied.
    fn config(&self) -> Result<ArenaConfig, ConfigError> {
        let mut file = if names_a_file(&self.what) {
            ArenaConfig::load(Path::new(&self.what))?
        } else {
            ArenaConfig { game: Located::argument("arena", &self.what), ..ArenaConfig::default() }
        };
        if let Some(name) = &self.preset {
            file.preset = Some(Located::argument("--preset", name));
        }
        if !self.agents.is_empty() {
            file.agents = self
                .agents
                .iter()
                .map(|flag| SeatConfig::from_flag("--agent", flag))
                .collect::<Result<_, _>>()?;
        }
        if !self.folders.is_empty() {
            file.hand_ins.folders.clone_from(&self.folders);
        }
        if !self.tune.is_empty() {
            file.tune = self.tune.iter().map(|it| Located::argument("--tune", it)).collect();
        }
        let located = |flag, value: &Option<String>| Some(Located::argument(flag, value.as_ref()?));
        for agent in &mut file.agents {
            agent.clock = self.clock.or(agent.clock);
        }
        Ok(ArenaConfig {
            options: file.options.with_settings(&self.settings)?,
            seed: self.seed.or(file.seed),
            clock: self.clock.or(file.clock),
            players: self.players.or(file.players),
            games: self.games.or(file.games),
            max_matches: self.max_matches.or(file.max_matches),
            programs: self.programs.apply_to(file.programs),
            site: self.site.apply_to(file.site),
            nats: self.nats.apply_to(file.nats),
            out: self.out.clone().or(file.out),
            gauntlet: located("--gauntlet", &self.gauntlet).or(file.gauntlet),
            anchor: located("--anchor", &self.anchor).or(file.anchor),
            watch: self.watch || file.watch,
            ..file
        })
    }
}

fn configured_bounds(config: &ArenaConfig) -> Result<Option<Bounds>, ConfigError> {
    let parse = |Located { value, origin }: &Located<[f64; 2]>| {
        Bounds::try_from(*value).map_err(|why| ConfigError::new(why).at(origin))
    };
    config.sprt.as_ref().map(parse).transpose()
}

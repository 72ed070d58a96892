use std::path::PathBuf;
use std::sync::Arc;

use actix::Actor;
use clap::Args;
use tokio::sync::oneshot;
use tracing::level_filters::LevelFilter;

use super::flags::LogFlags;
use super::listen::{self, ListenFlags};
use super::programs::Programs;
use super::signals::Signals;
use super::{Failure, address, diagnostics, output};
use crate::config::{
    ConfigError, Limits, Located, Program, SeatConfig, ServerConfig, TimeLimit, choose,
};
use crate::engine::{AnyGame, Catalog};
use crate::journal::{Durability, Hosting, LogFolder, Mode};
use crate::model::printable;
use crate::players::{Pool, stop_all_children, thread_count};
use crate::server::{
    self, Capacity, Lobby, MatchFactory, OperatorLog, ServerState, Shutdown, Workers,
};
use crate::wire::LinkLimits;

const EXAMPLES: &str = "Examples:
  playhouse serve
  playhouse serve config/server.toml --lan --password sesame";

/// Host many matches, which clients create, join and watch
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    /// A config file, such as config/server.toml
    #[arg(value_name = "FILE.toml")]
    file: Option<PathBuf>,
    /// The time for one action of a remote seat, or none [default: 5m]
    #[arg(long, value_name = "DURATION")]
    clock: Option<TimeLimit>,
    /// In a real-time game, wait for every seat at each tick
    #[arg(long)]
    lockstep: bool,
    #[command(flatten)]
    network: ListenFlags,
    #[command(flatten)]
    logs: LogFlags,
}

impl Serve {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let mut config =
            self.file.as_deref().map(ServerConfig::load).transpose()?.unwrap_or_default();
        config.times.clock = self.clock.unwrap_or(config.times.clock);
        let files = raise_file_limit();
        let (workers, runtime) =
            Workers::start(thread_count(config.limits.threads), config.times.batch.0)?;
        let done = runtime.block_on(self.serve(catalog, config, workers, files));
        runtime.block_on(stop_all_children());
        done
    }

    async fn serve(
        self,
        catalog: &Catalog,
        mut config: ServerConfig,
        workers: Workers,
        files: usize,
    ) -> Result<(), Failure> {
        let mut signals = Signals::catch()?;
        let games = offered_games(catalog, config.games.as_deref())?;
        let (agents, programs) = offered_agents(catalog, config.agents, &mut signals).await?;
        if programs.is_empty() {
            config.limits.programs = 0;
        }
        let (address, password) =
            self.network.over_config(config.listen.as_ref(), config.password.as_deref())?;
        let folder = self.logs.folder(config.log_dir);
        folder.as_ref().map(LogFolder::check_writable).transpose()?;
        diagnostics::start(folder.clone(), LevelFilter::WARN);

        let listener = listen::bind(address.unwrap_or(address::DEFAULT))?;
        let address = listener.address();
        let threads = workers.count();
        let limits = Capacity::fit(&config.limits, files, threads, folder.is_some());
        let (times, notes) = (config.times, OperatorLog::start());
        let offer = Arc::new(MatchFactory {
            games,
            agents,
            programs,
            times,
            hosting: Hosting {
                mode: Mode::Serve,
                listen: Some(address),
                password,
                lockstep: self.lockstep || config.lockstep,
            },
            folder,
            durability: if config.sync { Durability::Disk } else { Durability::System },
            capacity: Capacity::new(&limits),
            workers,
            pool: Pool::new(thread_count(limits.thinkers))?,
            lobby: Lobby::new(times.finished, limits.finished, Some(notes.clone())).start(),
            notes,
        });

        let skip = |why: String| output::note(format_args!("skipped: {}", printable(&why)));
        let restored = server::restore(&offer, limits.finished, skip).await;
        listen::announce(address, offer.hosting.password.is_some());
        output::note(format_args!(
            "Matches restored: {restored}. There is room for {} matches and {} links, on {threads} threads.",
            limits.matches, limits.links
        ));
        start_upkeep(&offer);

        tokio::select! {
            () = server::accept(listener, house(&offer, &limits), offer.lobby.clone()) => {}
            () = signals.next() => {}
        }
        let (on_empty, empty) = oneshot::channel();
        offer.lobby.do_send(Shutdown(on_empty));
        empty.await.ok();
        Ok(offer.folder.iter().try_for_each(LogFolder::sync)?)
    }
}

fn offered_games(
    catalog: &Catalog,
    named: Option<&[Located<String>]>,
) -> Result<Vec<Arc<dyn AnyGame>>, ConfigError> {
    let Some(named) = named else { return Ok(catalog.games().cloned().collect()) };
    named.iter().map(|name| catalog.find(name).cloned()).collect()
}

/// The built-in agents on offer, and the programs.
async fn offered_agents(
    catalog: &Catalog,
    named: Option<Vec<SeatConfig>>,
    signals: &mut Signals,
) -> Result<(Vec<&'static str>, Vec<Arc<Program>>), Failure> {
    let known = catalog.agents();
    let Some(mut named) = named else { return Ok((known, Vec::new())) };
    Programs::for_agents(catalog, signals).resolve_all(&mut named).await?;
    let (mut built_in, mut programs) = (Vec::new(), Vec::new());
    for SeatConfig { player, program, .. } in named {
        match program {
            Some(program) => programs.push(program),
            None => {
                let index = choose("agent", &player.value, known.iter().copied());
                built_in.push(known[index.map_err(|error| error.at(&player.origin))?]);
            }
        }
    }
    Ok((built_in, programs))
}

fn house(offer: &Arc<MatchFactory>, limits: &Limits) -> ServerState {
    ServerState {
        password: offer.hosting.password.clone(),
        games: offer.games.iter().map(|game| game.name().into()).collect(),
        offer: Some(Arc::clone(offer)),
        limits: LinkLimits::new(&offer.times, limits),
        capacity: offer.capacity.clone(),
        workers: offer.workers.clone(),
    }
}

fn start_upkeep(offer: &MatchFactory) {
    if let Some(period) = offer.times.report.0 {
        server::report_load(
            period,
            offer.capacity.clone(),
            offer.workers.clone(),
            offer.notes.clone(),
        );
    }
    if let (Some(folder), Some(keep)) = (&offer.folder, offer.times.keep_journals.0) {
        server::sweep_journals(folder.clone(), keep);
    }
}

/// Takes as many open files as the system allows this process, and says how many that is.
#[cfg(unix)]
fn raise_file_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// What macOS allows when it calls the maximum unlimited.
    const FALLBACK: u64 = 10_240;
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(FALLBACK)), maximum }).ok();
    getrlimit(Resource::Nofile).current.map_or(usize::MAX, |files| files as usize)
}

#[cfg(not(unix))]
fn raise_file_limit() -> usize {
    usize::MAX
}

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use clap::Args;
use tokio::sync::oneshot;
use tracing::level_filters::LevelFilter;

use super::flags::LogFlags;
use super::listen::{self, ListenFlags};
use super::operator_log::OperatorLog;
use super::pages::{self, Link, Pages};
use super::program_flags::ProgramFlags;
use super::signals::Signals;
use super::{Failure, address, diagnostics, output};
use crate::config::{Limits, ServerConfig, TimeLimit, Times};
use crate::engine::Restrictions;
use crate::journal::{Durability, LogFolder};
use crate::model::printable;
use crate::registry::Catalog;
use crate::server::{
    self, EventSink, Matches, ServedGames, ServedMatches, ServerEvent, ServerOptions,
};

const EXAMPLES: &str = "Examples:
  playhouse serve
  playhouse serve config/server.toml --lan --password sesame";

/// Host many matches, which clients create, join and watch
#[derive(Args, Default)]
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
    programs: ProgramFlags,
    #[command(flatten)]
    pub network: ListenFlags,
    #[command(flatten)]
    logs: LogFlags,
}

impl Serve {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        self.run_then(catalog, |_| {}).await
    }

    /// Calls `on_link` once the pages are served, if they are.
    pub async fn run_then(self, catalog: &Catalog, on_link: fn(Link)) -> Result<(), Failure> {
        let config = self.file.as_deref().map(ServerConfig::load).transpose()?.unwrap_or_default();
        let mut signals = Signals::catch()?;
        let policy = self.programs.apply_to(config.programs);
        let restrictions = Restrictions::new(policy, self.logs.paths(config.log_dir.clone()))?;
        let games = config.games.as_deref();
        let served = ServedGames::resolve(&catalog.games, games, config.agents, restrictions);
        let served = signals.unless_stopped(served).await??;
        let access = self.network.apply_to_config(config.network)?;
        let folder = self.logs.folder(config.log_dir);
        folder.as_ref().map(LogFolder::check_writable).transpose()?;
        diagnostics::start(folder.clone(), LevelFilter::WARN);

        let listener = listen::bind(access.address.unwrap_or(address::DEFAULT), "--listen")?;
        let (pages, password) = (Pages::bind(&access)?, access.password);
        let (address, has_password) = (listener.address(), password.is_some());
        let link = pages.as_ref().map(Pages::link);
        let on_event = print_events(move || {
            listen::announce(address, has_password);
            if let Some(link) = link {
                link.announce();
                on_link(link);
            }
        });
        let (on_open, opened) = oneshot::channel();
        let pages = pages.map(|pages| pages.serve(catalog, folder.clone(), opened));
        let matches = Matches::Served(Box::new(ServedMatches {
            served,
            times: self.clock.map_or(config.times, |clock| Times {
                clock,
                alone: TimeLimit(None),
                ..config.times
            }),
            limits: config.limits,
            lockstep: self.lockstep || config.lockstep,
            folder,
            durability: if config.sync { Durability::Disk } else { Durability::System },
        }));
        let options = ServerOptions { password, matches, on_event, on_open };
        Ok(pages::beside(server::run(Some(listener), options, signals.next()), pages).await??)
    }
}

fn print_events(announce: impl Fn() + Send + Sync + 'static) -> EventSink {
    let log = OperatorLog::start();
    Arc::new(move |event| match event {
        ServerEvent::Skipped(why) => output::note(format_args!("skipped: {}", printable(&why))),
        ServerEvent::Ready { restored, limits: Limits { matches, links, threads, .. } } => {
            announce();
            output::note(format_args!(
                "Matches restored: {restored}. There is room for {matches} matches and {links} links, on {threads} threads."
            ));
        }
        ServerEvent::Load { matches, links, moves_per_second } => {
            let now = humantime::format_rfc3339_seconds(SystemTime::now());
            log.write(format_args!(
                "{now} {matches} matches, {links} links, {moves_per_second:.1} moves/s"
            ));
        }
        ServerEvent::DisplayConnected => {}
        ServerEvent::Warning(text) => log.write(text),
    })
}

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use clap::Args;
use tracing::level_filters::LevelFilter;

use super::flags::LogFlags;
use super::listen::{self, Access, ListenFlags};
use super::operator_log::OperatorLog;
use super::signals::Signals;
use super::{Failure, address, diagnostics, output};
use crate::config::{Limits, ServerConfig, TimeLimit, Times};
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
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let config = self.file.as_deref().map(ServerConfig::load).transpose()?.unwrap_or_default();
        let mut signals = Signals::catch()?;
        let served = ServedGames::resolve(&catalog.games, config.games.as_deref(), config.agents);
        let served = signals.unless_stopped(served).await??;
        let Access { address, password } =
            self.network.apply_to_config(config.listen.as_ref(), config.password.as_deref())?;
        let folder = self.logs.folder(config.log_dir);
        folder.as_ref().map(LogFolder::check_writable).transpose()?;
        diagnostics::start(folder.clone(), LevelFilter::WARN);

        let listener = listen::bind(address.unwrap_or(address::DEFAULT))?;
        let on_event = print_events(listener.address(), password.is_some());
        let matches = Matches::Served(Box::new(ServedMatches {
            served,
            times: Times { clock: self.clock.unwrap_or(config.times.clock), ..config.times },
            limits: config.limits,
            lockstep: self.lockstep || config.lockstep,
            folder,
            durability: if config.sync { Durability::Disk } else { Durability::System },
        }));
        server::run(Some(listener), ServerOptions { password, matches, on_event }, signals.next())
            .await?;
        Ok(())
    }
}

fn print_events(address: SocketAddr, has_password: bool) -> EventSink {
    let log = OperatorLog::start();
    Arc::new(move |event| match event {
        ServerEvent::Skipped(why) => output::note(format_args!("skipped: {}", printable(&why))),
        ServerEvent::Ready { restored, limits: Limits { matches, links, threads, .. } } => {
            listen::announce(address, has_password);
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
        ServerEvent::Warning(text) => log.write(text),
    })
}

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use clap::Args;
use futures_util::FutureExt;
use tokio::sync::oneshot;
use tracing::level_filters::LevelFilter;

use super::access::Access;
use super::flags::LogFlags;
use super::listen::{self, ListenFlags};
use super::listeners::Listeners;
use super::operator_log::OperatorLog;
use super::pages::{self, MetricsPages, Pages};
use super::program_flags::ProgramFlags;
use super::signals::Signals;
use super::{Failure, address, diagnostics, output};
use crate::config::{Limits, Located, ServerConfig, TimeLimit, Times};
use crate::engine::Restrictions;
use crate::journal::{Durability, Mode};
use crate::model::printable;
use crate::registry::Catalog;
use crate::server::{
    self, EventSink, Matches, ServedGames, ServedMatches, ServerEvent, ServerOptions,
};

const EXAMPLES: &str = "Examples:
  playhouse serve
  playhouse serve config/server.toml --lan --password sesame
  playhouse serve --lan --tls --metrics 127.0.0.1:7880";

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
    /// Serve /metrics and /healthz at this address, with no password
    #[arg(long, value_name = "ADDR", help_heading = "Network")]
    metrics: Option<String>,
    #[command(flatten)]
    logs: LogFlags,
}

impl Serve {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        self.run_then(catalog, |_| {}).await
    }

    /// Calls `on_link` with the URL of the pages once they are served, if they are.
    pub async fn run_then(self, catalog: &Catalog, on_link: fn(&str)) -> Result<(), Failure> {
        let config = self.file.as_deref().map(ServerConfig::load).transpose()?.unwrap_or_default();
        let mut signals = Signals::catch()?;
        let policy = self.programs.apply_to(config.programs);
        let restrictions = Restrictions::new(policy, self.logs.paths(config.log_dir.clone()))?;
        let games = config.games.as_deref();
        let served = ServedGames::resolve(&catalog.games, games, config.agents, restrictions);
        let served = signals.unless_stopped(served).await??;
        let mut access = self.network.apply_to_config(config.network)?;
        let metrics = self.metrics.as_ref().map(|it| Located::argument("--metrics", it));
        let metrics = listen::resolve(metrics.or(config.metrics), address::DEFAULT_METRICS)?;
        let folder = self.logs.folder(config.log_dir.clone());
        let durability = if config.sync { Durability::Disk } else { Durability::System };
        folder.as_ref().map(|folder| folder.check_writable(durability)).transpose()?;
        diagnostics::start(folder.clone(), LevelFilter::WARN);

        let log = OperatorLog::start();
        let on_notice = Box::new({
            let log = log.clone();
            move |line: &str| log.write(line)
        });
        access.address.get_or_insert(address::DEFAULT);
        let Listeners { link, pages, mut invitation } =
            Listeners::bind(&mut access, &self.logs.certificate_folder(config.log_dir), on_notice)?;
        let metrics = metrics.map(MetricsPages::bind).transpose()?;
        invitation.extend(metrics.as_ref().map(|it| format!("\nmetrics on {}", it.url())));
        let url = pages.as_ref().map(Pages::local_url);
        let on_event = print_events(log, move || {
            output::note(&invitation);
            if let Some(url) = &url {
                on_link(url);
            }
        });
        let (on_open, opened) = oneshot::channel();
        let opened = opened.shared();
        let pages = pages.map(|pages| pages.serve(catalog, folder.clone(), opened.clone()));
        // `resume` takes a match over at the same address, and without the pages.
        let access = Access { web_address: None, origins: Vec::new(), ..access };
        let matches = Matches::Served(Box::new(ServedMatches {
            served,
            times: self.clock.map_or(config.times, |clock| Times {
                clock,
                alone: TimeLimit(None),
                ..config.times
            }),
            limits: config.limits,
            hosting: access.hosting(Mode::Serve, self.lockstep || config.lockstep),
            has_metrics: metrics.is_some(),
            folder,
            durability,
        }));
        let options = ServerOptions { password: access.password, matches, on_event, on_open };
        let server = pages::beside(server::run(link, options, signals.next()), pages);
        Ok(pages::beside(server, metrics.map(|metrics| metrics.serve(opened))).await???)
    }
}

fn print_events(log: OperatorLog, announce: impl Fn() + Send + Sync + 'static) -> EventSink {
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

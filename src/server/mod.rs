//! Hosting: accepting connections, and bringing their clients to matches. [`run`] hosts the
//! matches of `play`, and the thousands of `serve`.

mod address;
mod capacity;
mod directory;
mod disk_budget;
mod error;
mod events;
mod factory;
mod gateway;
mod handshakes;
mod journal_store;
mod listing;
mod lobby;
mod local;
mod maintenance;
mod messages;
#[cfg(feature = "web")]
mod monitor;
mod options;
mod program_slots;
mod public_matches;
mod quota;
mod rematch;
mod restore;
mod served_games;
mod services;
mod session;
mod socket_limit;
mod state;
mod workers;

use std::io;
use std::sync::Arc;

use actix::{Actor, Addr};
use capacity::Capacity;
pub use error::ServerError;
pub use events::{EventSink, ServerEvent};
use factory::MatchFactory;
pub use gateway::Gateway;
use handshakes::Handshakes;
#[cfg(feature = "web")]
pub use handshakes::Opened;
use journal_store::JournalStore;
use lobby::{Lobby, Shutdown};
pub use local::{LocalMatch, LocalMatches, LocalRematch, RematchEvent};
use maintenance::Maintenance;
#[cfg(feature = "web")]
pub use monitor::{check_health, metrics_text};
pub use options::{Matches, ServedMatches, ServerOptions};
use program_slots::ProgramSlots;
pub use served_games::ServedGames;
use services::Services;
pub use socket_limit::{SocketLimit, SocketPermit};
use state::ServerState;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};
use workers::{Worker, WorkerId, Workers};

use crate::config::{Limits, Times};
use crate::players::{Pool, raise_file_limit, thread_count};
use crate::runtime::Metrics;
use crate::wire::{Code, LinkLimits, Listener};

/// Players and spectators of a local match, well within a process's usual limit on open files.
const LOCAL_LINKS: usize = 200;
/// The open files of the metrics: their sockets, their listener and the health check's probe.
const METRICS_FILES: usize = 18;

/// Hosts matches on threads of its own until `shutdown` resolves, then saves those that clients
/// have created and closes every connection.
pub async fn run(
    listener: Option<Listener>,
    options: ServerOptions,
    shutdown: impl Future,
) -> Result<(), ServerError> {
    let server = Server::start(listener, options).await?;
    shutdown.await;
    server.stop().await
}

/// Its threads stop shortly after it is dropped.
struct Server {
    lobby: Addr<Lobby>,
    factory: Option<Arc<MatchFactory>>,
    accepting: Option<JoinHandle<()>>,
    _maintenance: Option<Maintenance>,
    _stop_threads: DropGuard,
}

impl Server {
    async fn start(
        listener: Option<Listener>,
        options: ServerOptions,
    ) -> Result<Self, ServerError> {
        let ServerOptions { password, matches, on_event, on_open } = options;
        let (times, limits) = settings(&matches);
        let stop_threads = CancellationToken::new();
        let _stop_threads = stop_threads.clone().drop_guard();
        let workers = Workers::start(thread_count(limits.threads), &stop_threads)?;
        let lobby_thread = workers.get(WorkerId::LOBBY);
        let lobby = Lobby::new(times.finished, limits.finished, Arc::clone(&on_event));
        let lobby = lobby_thread.run(|| lobby.start()).await.ok_or(ServerError::Stopped)?;
        let has_metrics = matches!(&matches, Matches::Served(served) if served.has_metrics);
        let services = Services {
            workers: workers.clone(),
            pool: Pool::new(thread_count(limits.thinkers))?,
            background: Pool::new(thread_count(limits.threads))?,
            lobby: lobby.clone(),
            capacity: Capacity::new(&limits),
            metrics: if has_metrics { Metrics::new(Code::names()) } else { Metrics::default() },
            on_event,
        };

        let (games, factory) = match matches {
            Matches::Local { game, on_start } => {
                let (launched, first_match) = oneshot::channel();
                let local = LocalMatches { services: services.clone(), launched: Some(launched) };
                on_start.send(local).ok();
                // A client that is waiting already must find the match.
                first_match.await.ok();
                (vec![game], None)
            }
            Matches::Served(served) => {
                let factory = Arc::new(new_factory(*served, &limits, services.clone())?);
                let restored = restore::restore_all(&factory, limits.finished).await;
                (services.on_event)(ServerEvent::Ready { restored, limits });
                (factory.served.games.names(), Some(factory))
            }
        };
        let _maintenance = factory.as_deref().map(Maintenance::start);
        let gateway = Gateway::new(ServerState {
            password,
            games: games.into_iter().map(String::from).collect(),
            link_limits: LinkLimits::new(&times, &limits),
            handshakes: Handshakes::new(times.hello),
            factory: factory.clone(),
            services,
        });
        on_open.send(gateway.clone()).ok();

        let is_tls = listener.as_ref().is_some_and(Listener::is_tls);
        let tls_thread = is_tls.then(|| Worker::start("tls", stop_threads)).transpose()?;
        let accept = || -> io::Result<_> {
            let incoming = listener.map(Listener::open).transpose()?;
            Ok(incoming.map(|incoming| actix::spawn(gateway.serve(incoming))))
        };
        let accepting = tls_thread.as_ref().unwrap_or(lobby_thread).run(accept);
        let accepting = accepting.await.ok_or(ServerError::Stopped)??;
        Ok(Self { lobby, factory, accepting, _maintenance, _stop_threads })
    }

    async fn stop(mut self) -> Result<(), ServerError> {
        if let Some(accepting) = self.accepting.take() {
            accepting.abort();
            // The caller may listen at the same address again.
            accepting.await.ok();
        }
        let (on_closed, closed) = oneshot::channel();
        self.lobby.do_send(Shutdown(on_closed));
        closed.await.ok();
        if let Some(journals) = self.factory.as_ref().and_then(|it| it.journals.as_ref()) {
            journals.folder.sync()?;
        }
        Ok(())
    }
}

/// `limits` takes the place of those that `matches` asks for.
fn new_factory(
    matches: ServedMatches,
    limits: &Limits,
    services: Services,
) -> io::Result<MatchFactory> {
    let ServedMatches { served, times, hosting, folder, durability, .. } = matches;
    let (lockstep, metrics) = (hosting.lockstep, services.metrics.clone());
    let store = |folder| JournalStore::new(folder, hosting, durability, limits, metrics);
    let journals = folder.map(store).transpose()?.map(Arc::new);
    let programs = ProgramSlots::new(limits);
    Ok(MatchFactory { served, times, lockstep, programs, journals, services })
}

/// The timeouts, and the limits as far as this process can reach them.
fn settings(matches: &Matches) -> (Times, Limits) {
    let Matches::Served(served) = matches else {
        let (links, links_per_address) = (LOCAL_LINKS, LOCAL_LINKS / 2);
        return (
            Times::default(),
            Limits { links, links_per_address, threads: 1, ..Limits::default() },
        );
    };
    let ServedMatches { served, times, limits, folder, hosting, has_metrics, .. } = &**served;
    let threads = thread_count(limits.threads).get();
    let programs = if served.programs.is_empty() { 0 } else { limits.programs };
    let wanted = Limits { threads, programs, ..*limits };
    let files = raise_file_limit().saturating_sub(if *has_metrics { METRICS_FILES } else { 0 });
    let runtimes = threads + usize::from(hosting.tls.is_some());
    (*times, Capacity::fit(&wanted, files, runtimes, folder.is_some()))
}

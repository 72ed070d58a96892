//! Hosting: accepting connections, and bringing their clients to matches. [`run`] hosts the
//! matches of `play`, and the thousands of `serve`.

mod address;
mod capacity;
mod directory;
mod disk_budget;
mod factory;
mod gateway;
mod handshakes;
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
mod rematch;
mod restore;
mod served_games;
mod session;
mod socket_limit;
mod state;
mod workers;

use std::io;
use std::sync::Arc;

use actix::Actor;
use capacity::Capacity;
use disk_budget::DiskBudget;
use factory::MatchFactory;
pub use gateway::Gateway;
use handshakes::Handshakes;
#[cfg(feature = "web")]
pub use handshakes::Opened;
use lobby::{Lobby, Shutdown};
pub use local::{LocalMatch, LocalMatches, LocalRematch, RematchEvent};
use maintenance::Maintenance;
#[cfg(feature = "web")]
pub use monitor::{check_health, metrics_text};
pub use options::{EventSink, Matches, ServedMatches, ServerError, ServerEvent, ServerOptions};
use program_slots::ProgramSlots;
pub use served_games::ServedGames;
pub use socket_limit::{SocketLimit, SocketPermit};
use state::ServerState;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use workers::{Worker, WorkerId, Workers};

use crate::config::{Limits, Times};
use crate::journal::{Durability, Syncer};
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
    let ServerOptions { password, matches, on_event, on_open } = options;
    let (times, limits) = settings(&matches);
    let stop_threads = CancellationToken::new();
    let _stop_threads = stop_threads.drop_guard_ref();
    let workers = Workers::start(thread_count(limits.threads), &stop_threads)?;
    let lobby_thread = workers.get(WorkerId::LOBBY);
    let lobby = Lobby::new(times.finished, limits.finished, Arc::clone(&on_event));
    let lobby = lobby_thread.run(|| lobby.start()).await.ok_or(ServerError::Stopped)?;
    let (capacity, pool) = (Capacity::new(&limits), Pool::new(thread_count(limits.thinkers))?);
    let background = Pool::new(thread_count(limits.threads))?;
    let has_metrics = matches!(&matches, Matches::Served(served) if served.has_metrics);
    let metrics = if has_metrics { Metrics::new(Code::names()) } else { Metrics::default() };

    let (games, factory) = match matches {
        Matches::Local { game, on_start } => {
            let (launched, first_match) = oneshot::channel();
            let local = LocalMatches {
                workers: workers.clone(),
                lobby: lobby.clone(),
                pool: pool.clone(),
                background: background.clone(),
                launched: Some(launched),
            };
            on_start.send(local).ok();
            // A client that is waiting already must find the match.
            first_match.await.ok();
            (vec![game], None)
        }
        Matches::Served(served) => {
            let ServedMatches { served, hosting, folder, durability, .. } = *served;
            let counts = metrics.clone();
            let start_syncer = || Syncer::start(folder.as_ref(), move |took| counts.add_sync(took));
            let factory = Arc::new(MatchFactory {
                served,
                times,
                hosting,
                syncer: (durability == Durability::Disk).then(start_syncer).transpose()?,
                folder,
                durability,
                capacity: capacity.clone(),
                programs: ProgramSlots::new(&limits),
                disk: DiskBudget::new(&limits).into(),
                workers: workers.clone(),
                pool: pool.clone(),
                background: background.clone(),
                metrics: metrics.clone(),
                lobby: lobby.clone(),
                on_event: Arc::clone(&on_event),
            });
            let restored = restore::restore_all(&factory, limits.finished).await;
            if let Some(folder) = &factory.folder {
                factory.disk.measure(folder);
            }
            on_event(ServerEvent::Ready { restored, limits });
            (factory.served.games.names(), Some(factory))
        }
    };
    let _maintenance = factory.as_deref().map(Maintenance::start);
    let gateway = Gateway::new(ServerState {
        password,
        games: games.into_iter().map(String::from).collect(),
        factory: factory.clone(),
        link_limits: LinkLimits::new(&times, &limits),
        capacity,
        workers: workers.clone(),
        pool,
        background,
        metrics,
        handshakes: Handshakes::new(times.hello),
        lobby: lobby.clone(),
        on_event,
    });
    on_open.send(gateway.clone()).ok();
    let is_tls = listener.as_ref().is_some_and(Listener::is_tls);
    let tls_thread = is_tls.then(|| Worker::start("tls", stop_threads.clone())).transpose()?;
    let accept = || -> io::Result<_> {
        let incoming = listener.map(Listener::open).transpose()?;
        Ok(incoming.map(|incoming| actix::spawn(gateway.serve(incoming))))
    };
    let accepting = tls_thread
        .as_ref()
        .unwrap_or(lobby_thread)
        .run(accept)
        .await
        .ok_or(ServerError::Stopped)??;

    shutdown.await;
    if let Some(accepting) = accepting {
        accepting.abort();
        // The caller may listen at the same address again.
        accepting.await.ok();
    }
    let (on_closed, closed) = oneshot::channel();
    lobby.do_send(Shutdown(on_closed));
    closed.await.ok();
    if let Some(folder) = factory.as_ref().and_then(|factory| factory.folder.as_ref()) {
        folder.sync()?;
    }
    Ok(())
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

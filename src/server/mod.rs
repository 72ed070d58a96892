//! Hosting: accepting connections, and bringing their clients to matches. [`run`] hosts the
//! matches of `play`, and the thousands of `serve`.

mod address;
mod batching;
mod capacity;
mod directory;
mod disk_budget;
mod factory;
mod gateway;
mod listing;
mod lobby;
mod local;
mod maintenance;
mod messages;
mod options;
mod program_slots;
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
use lobby::{Lobby, Shutdown};
pub use local::{LocalMatch, LocalMatches, LocalRematch, RematchEvent};
use maintenance::Maintenance;
pub use options::{EventSink, Matches, ServedMatches, ServerError, ServerEvent, ServerOptions};
use program_slots::ProgramSlots;
pub use served_games::ServedGames;
pub use socket_limit::{SocketLimit, SocketPermit};
use state::ServerState;
use tokio::sync::oneshot;
use workers::{WorkerId, Workers};

use crate::config::{Limits, Times};
use crate::journal::{Hosting, Mode};
use crate::players::{Pool, raise_file_limit, thread_count};
use crate::wire::{LinkLimits, Listener};

/// Players and spectators of a local match, well within a process's usual limit on open files.
const LOCAL_LINKS: usize = 200;

/// Hosts matches on threads of its own until `shutdown` resolves, then saves those that clients
/// have created and closes every connection.
pub async fn run(
    listener: Option<Listener>,
    options: ServerOptions,
    shutdown: impl Future,
) -> Result<(), ServerError> {
    let ServerOptions { password, matches, on_event, on_open } = options;
    let (times, limits) = settings(&matches);
    let (workers, _stop_workers) = Workers::start(thread_count(limits.threads), times.batch.0)?;
    let lobby_thread = workers.get(WorkerId::LOBBY);
    let lobby = Lobby::new(times.finished, limits.finished, Arc::clone(&on_event));
    let lobby = lobby_thread.run(|| lobby.start()).await.ok_or(ServerError::Stopped)?;
    let (capacity, pool) = (Capacity::new(&limits), Pool::new(thread_count(limits.thinkers))?);

    let (games, factory) = match matches {
        Matches::Local { game, on_start } => {
            let (workers, lobby, pool) = (workers.clone(), lobby.clone(), pool.clone());
            let (launched, first_match) = oneshot::channel();
            on_start.send(LocalMatches { workers, lobby, pool, launched: Some(launched) }).ok();
            // A client that is waiting already must find the match.
            first_match.await.ok();
            (vec![game], None)
        }
        Matches::Served(served) => {
            let ServedMatches { served, lockstep, folder, durability, .. } = *served;
            let listen = listener.as_ref().map(Listener::address);
            let factory = Arc::new(MatchFactory {
                served,
                times,
                hosting: Hosting {
                    mode: Mode::Serve,
                    listen,
                    web_listen: None,
                    origins: Vec::new(),
                    password: password.clone(),
                    lockstep,
                },
                folder,
                durability,
                capacity: capacity.clone(),
                programs: ProgramSlots::new(&limits),
                disk: DiskBudget::new(&limits).into(),
                workers: workers.clone(),
                pool: pool.clone(),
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
        lobby: lobby.clone(),
        on_event,
    });
    on_open.send(gateway.clone()).ok();
    let accept = || -> io::Result<_> {
        let incoming = listener.map(Listener::open).transpose()?;
        Ok(incoming.map(|incoming| actix::spawn(gateway.serve(incoming))))
    };
    let accepting = lobby_thread.run(accept).await.ok_or(ServerError::Stopped)??;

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
    let ServedMatches { served, times, limits, folder, .. } = &**served;
    let threads = thread_count(limits.threads).get();
    let programs = if served.programs.is_empty() { 0 } else { limits.programs };
    let (wanted, files) = (Limits { threads, programs, ..*limits }, raise_file_limit());
    (*times, Capacity::fit(&wanted, files, threads, folder.is_some()))
}

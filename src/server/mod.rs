//! Hosting: accepting connections, and bringing their clients to matches. [`run`] hosts the one
//! match of `play`, and the thousands of `serve`.

mod accept;
mod batching;
mod capacity;
mod directory;
mod factory;
mod listing;
mod lobby;
mod maintenance;
mod options;
mod restore;
mod served_games;
mod session;
mod state;
mod workers;

use std::sync::Arc;

use actix::{Actor, Addr};
use capacity::Capacity;
use factory::MatchFactory;
use listing::Listing;
use lobby::{AddMatch, Lobby, Shutdown};
use maintenance::Maintenance;
pub use options::{
    EventSink, ManyMatches, Matches, ServerError, ServerEvent, ServerOptions, SingleMatch,
};
pub use served_games::ServedGames;
use state::ServerState;
use tokio::sync::oneshot;
use workers::{WorkerId, Workers};

use crate::config::{Limits, Times};
use crate::engine::LaunchOptions;
use crate::journal::{Hosting, Mode};
use crate::players::{Pool, raise_file_limit, thread_count};
use crate::runtime::{ActionCounter, MatchHandle, Owner, Report};
use crate::wire::{LinkLimits, Listener};

/// Players and spectators of a single match, well within a process's usual limit on open files.
const SINGLE_MATCH_LINKS: usize = 200;

/// Hosts matches on threads of its own until `shutdown` resolves, then saves them and closes every
/// connection. A single match also ends it by ending, and its report is returned.
pub async fn run(
    listener: Option<Listener>,
    options: ServerOptions,
    shutdown: impl Future,
) -> Result<Option<Report>, ServerError> {
    let ServerOptions { password, matches, on_event } = options;
    let (times, limits) = settings(&matches);
    let (workers, _stop_workers) = Workers::start(thread_count(limits.threads), times.batch.0)?;
    let lobby = Lobby::new(times.finished, limits.finished, Arc::clone(&on_event));
    let lobby =
        workers.get(WorkerId::LOBBY).run(|| lobby.start()).await.ok_or(ServerError::Stopped)?;
    let (capacity, pool) = (Capacity::new(&limits), Pool::new(thread_count(limits.thinkers))?);

    let (games, factory, mut single_match) = match matches {
        Matches::One(single) => {
            let games = vec![single.prepared.game.name()];
            (games, None, Some(launch_single(*single, &workers, &lobby, pool).await?))
        }
        Matches::Many(many) => {
            let ManyMatches { served, lockstep, folder, durability, .. } = *many;
            let listen = listener.as_ref().map(Listener::address);
            let factory = Arc::new(MatchFactory {
                served,
                times,
                hosting: Hosting {
                    mode: Mode::Serve,
                    listen,
                    password: password.clone(),
                    lockstep,
                },
                folder,
                durability,
                capacity: capacity.clone(),
                workers: workers.clone(),
                pool,
                lobby: lobby.clone(),
                on_event: Arc::clone(&on_event),
            });
            let restored = restore::restore_all(&factory, limits.finished).await;
            on_event(ServerEvent::Ready { restored, limits });
            (factory.served.games.names(), Some(factory), None)
        }
    };
    let _maintenance = factory.as_deref().map(Maintenance::start);
    let state = ServerState {
        password,
        games: games.into_iter().map(String::from).collect(),
        factory: factory.clone(),
        link_limits: LinkLimits::new(&times, &limits),
        capacity,
        workers: workers.clone(),
        lobby: lobby.clone(),
    };
    let accept = || listener.map(|listener| actix::spawn(accept::accept(listener, state)));
    let accepting = workers.get(WorkerId::LOBBY).run(accept).await.flatten();

    let report = match &mut single_match {
        Some(handle) => Some(handle.run_until(shutdown).await.ok_or(ServerError::Stopped)?),
        None => {
            shutdown.await;
            None
        }
    };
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
    Ok(report)
}

/// The timeouts, and the limits as far as this process can reach them.
fn settings(matches: &Matches) -> (Times, Limits) {
    let Matches::Many(many) = matches else {
        let (links, links_per_address) = (SINGLE_MATCH_LINKS, SINGLE_MATCH_LINKS / 2);
        return (
            Times::default(),
            Limits { links, links_per_address, threads: 1, ..Limits::default() },
        );
    };
    let threads = thread_count(many.limits.threads).get();
    let programs = if many.served.programs.is_empty() { 0 } else { many.limits.programs };
    let wanted = Limits { threads, programs, ..many.limits };
    (many.times, Capacity::fit(&wanted, raise_file_limit(), threads, many.folder.is_some()))
}

async fn launch_single(
    SingleMatch { prepared, policy, journal, people }: SingleMatch,
    workers: &Workers,
    lobby: &Addr<Lobby>,
    pool: Pool,
) -> Result<MatchHandle, ServerError> {
    let lobby = lobby.clone();
    let launch = move || {
        let events = lobby.clone().recipient();
        let owner = Some(Owner { events, action_counter: ActionCounter::default() });
        let options =
            LaunchOptions { policy, journal, owner, pool: Some(&pool), children: &[], people };
        let (listing, handle) = Listing::launch(prepared, options, WorkerId::LOBBY);
        lobby.do_send(AddMatch(listing));
        handle
    };
    workers.get(WorkerId::LOBBY).run(launch).await.ok_or(ServerError::Stopped)
}

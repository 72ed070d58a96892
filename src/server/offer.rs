use std::net::IpAddr;
use std::sync::Arc;

use actix::Addr;

use super::capacity::Permit;
use super::workers::{Load, WorkerId};
use super::{Capacity, Enlist, Listing, Lobby, OperatorLog, Workers};
use crate::config::{ConfigError, Program, SeatConfig, Times, choose};
use crate::engine::{AnyGame, LaunchOptions, Lineup, PreparedMatch, Role};
use crate::journal::{Durability, Hosting, Journal, LogFolder, MatchId, SeatRecord, draw_seed};
use crate::players::Pool;
use crate::runtime::{Absence, Lockstep, MatchPolicy, Order, Owner};
use crate::wire::from_host::Error;
use crate::wire::{Code, Create};

/// The matches that clients of a server may create, and how the server runs them.
pub struct MatchFactory {
    pub games: Vec<Arc<dyn AnyGame>>,
    /// The built-in ones.
    pub agents: Vec<&'static str>,
    /// Those that the server's own config names. A client asks for one by its name.
    pub programs: Vec<Arc<Program>>,
    pub times: Times,
    pub hosting: Hosting,
    pub folder: Option<LogFolder>,
    pub durability: Durability,
    pub capacity: Capacity,
    pub workers: Workers,
    pub pool: Pool,
    pub lobby: Addr<Lobby>,
    pub notes: OperatorLog,
}

impl MatchFactory {
    /// Starts a match on the least loaded worker.
    pub(super) async fn create(
        self: Arc<Self>,
        create: Create,
        by: IpAddr,
    ) -> Result<MatchId, Error> {
        let share = self.capacity.matches.take(by)?;
        let (worker, load) = self.workers.least_loaded();
        let offer = Arc::clone(&self);
        let created = self.workers.get(worker).run(move || {
            let prepared = offer.stage(create)?;
            let programs = 0..prepared.programs();
            let shares = programs.map(|_| offer.capacity.programs.take(by)).chain([Ok(share)]);
            let shares = shares.collect::<Result<_, _>>()?;
            let journal = offer.write_header(&prepared)?;
            let id = prepared.id.clone();
            offer.launch(prepared, journal, worker, (shares, load));
            Ok(id)
        });
        created.await.unwrap_or_else(|| Err(Code::Busy.because("this host is stopping")))
    }

    fn stage(&self, Create { game, seats, options }: Create) -> Result<PreparedMatch, Error> {
        let game = self.game(&game).map_err(|error| Code::NoSuchGame.because(error))?;
        if seats.is_empty() {
            return Err(Code::BadOptions.because("`seats` needs a player for each seat"));
        }
        let seats =
            seats.iter().map(|name| self.player(game.as_ref(), name)).collect::<Result<_, _>>();
        let lineup =
            Lineup { seats: seats.map_err(|e| Code::NoSuchAgent.because(e))?, ..Lineup::default() };
        let prepared = Arc::clone(game).stage(&options.into(), draw_seed(), &lineup);
        prepared.map_err(|error| Code::BadOptions.because(error))
    }

    pub(super) fn game(&self, name: &str) -> Result<&Arc<dyn AnyGame>, ConfigError> {
        choose("game", name, self.games.iter().map(|game| game.name())).map(|at| &self.games[at])
    }

    /// `remote`, or an agent that is on offer for this game. Nothing else ever gets a seat.
    pub(super) fn player(&self, game: &dyn AnyGame, name: &str) -> Result<SeatConfig, ConfigError> {
        let built_in = game.agents().into_iter().filter(|agent| self.agents.contains(agent));
        let programs = self.programs.iter().filter(|program| program.plays(game.name()));
        let players: Vec<_> =
            ([SeatRecord::REMOTE].into_iter().chain(built_in).map(|name| (name, None)))
                .chain(programs.map(|program| (program.name.as_str(), Some(program))))
                .collect();
        let (player, program) =
            players[choose("player", name, players.iter().map(|(name, _)| *name))?];
        let clock = (player == SeatRecord::REMOTE).then_some(self.times.clock);
        Ok(SeatConfig {
            clock,
            program: program.cloned(),
            ..SeatConfig::of_player(player.to_owned().into())
        })
    }

    /// What a client may ask for.
    pub(super) fn agent_names(&self) -> Vec<String> {
        let programs = self.programs.iter().map(|program| program.name.to_string());
        self.agents.iter().map(ToString::to_string).chain(programs).collect()
    }

    fn write_header(&self, prepared: &PreparedMatch) -> Result<Option<Journal>, Error> {
        let create = |folder| {
            Journal::create(folder, prepared.header(self.hosting.clone()), &prepared.seats)
        };
        self.folder.as_ref().map(create).transpose().map_err(|error| {
            self.notes.write(format_args!("refused a match: {error}"));
            Code::Busy.because("this host cannot write a journal now")
        })
    }

    /// Starts the match's actors and lists it. It must be called on `worker`.
    pub(super) fn launch(
        &self,
        prepared: PreparedMatch,
        journal: Option<Journal>,
        worker: WorkerId,
        burden: (Vec<Permit>, Load),
    ) {
        let has_guests = prepared.count(Role::Remote) > 0;
        let policy = MatchPolicy {
            lockstep: Lockstep::of(self.hosting.lockstep, has_guests),
            order: if has_guests { Order::Arrival } else { Order::Seat },
            absence: Absence::ForfeitAfter(self.times.absence),
            pace: None,
            patience: Some(self.times.unfilled),
        };
        let venue = LaunchOptions {
            policy,
            journal: journal.map(|journal| journal.with_durability(self.durability)),
            owner: Some(Owner {
                events: self.lobby.clone().recipient(),
                action_counter: self.workers.get(worker).action_counter.clone(),
            }),
            pool: Some(&self.pool),
            children: &[],
            terminal: None,
        };
        let (listing, running) = Listing::start(prepared, venue, worker);
        self.lobby.do_send(Enlist(Listing {
            owned: Some(running),
            burden: Some(burden),
            ..listing
        }));
    }
}

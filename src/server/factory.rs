use std::net::IpAddr;
use std::sync::Arc;

use actix::Addr;

use super::capacity::Capacity;
use super::listing::{Listing, Resources};
use super::lobby::{AddMatch, Lobby};
use super::workers::{WorkerId, Workers};
use super::{EventSink, ServedGames, ServerEvent};
use crate::config::{SeatConfig, Times};
use crate::engine::{LaunchOptions, Lineup, PreparedMatch, Role};
use crate::journal::{Durability, Hosting, Journal, LogFolder, MatchId, SeatRecord, draw_seed};
use crate::players::Pool;
use crate::runtime::{Absence, Lockstep, MatchPolicy, Order, Owner};
use crate::wire::from_host::Error;
use crate::wire::{Code, Create};

/// Creates and launches the matches that clients ask for.
pub struct MatchFactory {
    pub served: ServedGames,
    pub times: Times,
    pub hosting: Hosting,
    pub folder: Option<LogFolder>,
    pub durability: Durability,
    pub capacity: Capacity,
    pub workers: Workers,
    pub pool: Pool,
    pub lobby: Addr<Lobby>,
    pub on_event: EventSink,
}

impl MatchFactory {
    /// Starts a match on the least loaded worker.
    pub async fn create(
        self: Arc<Self>,
        create: Create,
        creator: IpAddr,
    ) -> Result<MatchId, Error> {
        let permit = self.capacity.matches.take(creator)?;
        let (worker, load) = self.workers.least_loaded();
        let factory = Arc::clone(&self);
        let created = self.workers.get(worker).run(move || {
            let prepared = factory.prepare(create)?;
            let programs =
                (0..prepared.program_count()).map(|_| factory.capacity.programs.take(creator));
            let permits = programs.chain([Ok(permit)]).collect::<Result<_, _>>()?;
            let journal = factory.create_journal(&prepared)?;
            let id = prepared.id.clone();
            factory.launch(prepared, journal, worker, Resources { _permits: permits, _load: load });
            Ok(id)
        });
        created.await.unwrap_or_else(|| Err(Code::Busy.because("this host is stopping")))
    }

    fn prepare(&self, Create { game, seats, options }: Create) -> Result<PreparedMatch, Error> {
        let game = self.served.games.get(&game).map_err(|error| Code::NoSuchGame.because(error))?;
        if seats.is_empty() {
            return Err(Code::BadOptions.because("`seats` needs a player for each seat"));
        }
        let seat = |name: &String| {
            let seat =
                self.served.player(game, name).map_err(|it| Code::NoSuchAgent.because(it))?;
            let clock = (seat.player.value == SeatRecord::REMOTE).then_some(self.times.clock);
            Ok(SeatConfig { clock, ..seat })
        };
        let lineup = Lineup::of(seats.iter().map(seat).collect::<Result<_, Error>>()?);
        PreparedMatch::new(game, &options.into(), draw_seed(), &lineup)
            .map_err(|error| Code::BadOptions.because(error))
    }

    fn create_journal(&self, prepared: &PreparedMatch) -> Result<Option<Journal>, Error> {
        let create = |folder| {
            Journal::create(folder, prepared.header(self.hosting.clone()), &prepared.seats)
        };
        self.folder.as_ref().map(create).transpose().map_err(|error| {
            (self.on_event)(ServerEvent::Warning(format!("refused a match: {error}")));
            Code::Busy.because("this host cannot write a journal now")
        })
    }

    /// Starts the match's actors and lists it. It must be called on `worker`.
    pub fn launch(
        &self,
        prepared: PreparedMatch,
        journal: Option<Journal>,
        worker: WorkerId,
        resources: Resources,
    ) {
        let has_remote = !prepared.seats_of(Role::Remote).is_empty();
        let policy = MatchPolicy {
            lockstep: Lockstep::of(self.hosting.lockstep, has_remote),
            order: if has_remote { Order::Arrival } else { Order::Seat },
            absence: Absence::ForfeitAfter(self.times.absence),
            pace: None,
            fill_timeout: Some(self.times.unfilled),
        };
        let options = LaunchOptions {
            policy,
            journal: journal.map(|journal| journal.with_durability(self.durability)),
            owner: Some(Owner {
                events: self.lobby.clone().recipient(),
                action_counter: self.workers.get(worker).action_counter.clone(),
            }),
            pool: Some(&self.pool),
            children: &[],
            people: Vec::new(),
        };
        let (listing, handle) = Listing::launch(prepared, options, worker);
        let listing = Listing { handle: Some(handle), resources: Some(resources), ..listing };
        self.lobby.do_send(AddMatch(listing));
    }
}

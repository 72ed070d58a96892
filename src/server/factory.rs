use std::net::IpAddr;
use std::sync::Arc;

use actix::Addr;

use super::capacity::{Capacity, Permit};
use super::disk_budget::DiskBudget;
use super::listing::{Listing, Resources};
use super::lobby::{AddMatch, Lobby};
use super::program_slots::ProgramSlots;
use super::workers::{Load, WorkerId, Workers};
use super::{EventSink, ServedGames, ServerEvent};
use crate::config::{SeatConfig, TimeLimit, Times};
use crate::engine::{LaunchOptions, Lineup, MatchTemplate, PreparedMatch, Role};
use crate::journal::{
    Durability, Hosting, Journal, JournalError, LogFolder, MatchId, SeatRecord, Syncer, draw_seed,
};
use crate::players::{Attendance, Pool};
use crate::runtime::{Absence, Lockstep, MatchPolicy, Metrics, Order, Owner};
use crate::wire::from_host::Error;
use crate::wire::{Code, Create, Wants};

/// Creates and launches the matches that clients ask for.
pub struct MatchFactory {
    pub served: ServedGames,
    pub times: Times,
    pub hosting: Hosting,
    pub folder: Option<LogFolder>,
    pub durability: Durability,
    /// Present if actions wait for the disk.
    pub syncer: Option<Syncer>,
    pub capacity: Capacity,
    pub programs: ProgramSlots,
    pub disk: Arc<DiskBudget>,
    pub workers: Workers,
    pub pool: Pool,
    pub background: Pool,
    pub metrics: Metrics,
    pub lobby: Addr<Lobby>,
    pub on_event: EventSink,
}

pub enum NewMatch {
    /// With what its sender asked for in `hello`.
    Create(Create, Wants),
    /// With the match that it follows.
    Rematch(MatchId, MatchTemplate),
}

impl NewMatch {
    fn rematch_of(&self) -> Option<&MatchId> {
        match self {
            Self::Create(..) => None,
            Self::Rematch(previous, _) => Some(previous),
        }
    }

    fn is_private(&self) -> bool {
        match self {
            Self::Create(create, _) => create.private == Some(true),
            Self::Rematch(previous, _) => previous.is_private(),
        }
    }
}

/// Where a match runs, and whose limits it counts against.
pub struct Placement {
    pub worker: WorkerId,
    pub load: Load,
    pub permits: Vec<Permit>,
    /// None for a restored match.
    pub creator: Option<IpAddr>,
    pub rematch_of: Option<MatchId>,
}

impl MatchFactory {
    /// Starts a match on the least loaded worker.
    pub async fn create(self: Arc<Self>, new: NewMatch, creator: IpAddr) -> Result<MatchId, Error> {
        let permit = self.capacity.matches.take(creator)?;
        self.disk.check_room(creator)?;
        let rematch_of = new.rematch_of().cloned();
        let factory = Arc::clone(&self);
        // A game's setup may be slow, and so may creating a file.
        let set_up = self.background.for_client(Some(creator), None).compute(move || {
            let prepared = factory.prepare_new(new)?;
            let unattended = factory.admit(&prepared, creator)?;
            Ok::<_, Error>((factory.create_journal(&prepared)?, prepared, unattended))
        });
        let stopped = || Code::Busy.because("this host is stopping");
        let (journal, prepared, unattended) = set_up.await.ok_or_else(stopped)??;
        let journal = match journal {
            Some(journal) => Some(self.sync_new(journal).await?),
            None => None,
        };
        let (id, (worker, load)) = (prepared.id.clone(), self.workers.least_loaded());
        let permits = unattended.into_iter().chain([permit]).collect();
        let placement = Placement { worker, load, permits, creator: Some(creator), rematch_of };
        let factory = Arc::clone(&self);
        let launched =
            self.workers.get(worker).run(move || factory.launch(prepared, journal, placement));
        launched.await.map(|()| id).ok_or_else(stopped)
    }

    fn prepare_new(&self, new: NewMatch) -> Result<PreparedMatch, Error> {
        let is_private = new.is_private();
        let mut prepared = match new {
            NewMatch::Create(create, wants) => self.prepare(create, wants)?,
            NewMatch::Rematch(_, template) => {
                template.prepare().map_err(|error| Code::BadOptions.because(error))?
            }
        };
        if is_private {
            prepared.id = MatchId::draw_private();
        }
        Ok(prepared)
    }

    /// Checks the limits on agents. Returns the permit of a match in which only they play.
    fn admit(&self, prepared: &PreparedMatch, creator: IpAddr) -> Result<Option<Permit>, Error> {
        self.programs.check_room(prepared.program_count())?;
        let is_unattended = prepared.seats_of(Role::Remote).is_empty();
        // Two agents keep playing once the remote seats resign, so they need room too.
        let may_run_alone = is_unattended || prepared.seats_of(Role::Agent).len() > 1;
        let permit = may_run_alone.then(|| self.capacity.unattended.take(creator)).transpose()?;
        Ok(permit.filter(|_| is_unattended))
    }

    fn prepare(
        &self,
        Create { game, seats, preset, options, .. }: Create,
        wants: Wants,
    ) -> Result<PreparedMatch, Error> {
        let game = self.served.games.get(&game).map_err(|error| Code::NoSuchGame.because(error))?;
        if seats.is_empty() {
            return Err(Code::BadOptions.because("`seats` needs a player for each seat"));
        }
        let seat = |name: &String| {
            self.served.player(game, name).map_err(|it| Code::NoSuchAgent.because(it))
        };
        let mut lineup = Lineup::of(seats.iter().map(seat).collect::<Result<_, Error>>()?);
        let is_remote = |seat: &SeatConfig| seat.player.value == SeatRecord::REMOTE;
        // A program would hold one of the few slots for them all that time.
        let waiting = lineup.seats.iter().filter(|seat| is_remote(seat) || seat.program.is_some());
        let clock = match (self.times.clock, self.times.alone) {
            (TimeLimit(Some(clock)), TimeLimit(Some(alone)))
                if wants.display && waiting.count() == 1 =>
            {
                TimeLimit(Some(clock.max(alone)))
            }
            (clock, _) => clock,
        };
        for seat in lineup.seats.iter_mut().filter(|seat| is_remote(seat)) {
            seat.clock = Some(clock);
        }
        for seat in &mut lineup.seats {
            let own = seat.program.as_ref().and_then(|program| program.clock);
            if let (Some(TimeLimit(own)), TimeLimit(Some(most))) = (own, self.times.clock) {
                seat.clock = Some(TimeLimit(Some(own.map_or(most, |own| own.min(most)))));
            }
        }
        game.with_preset(preset.map(Into::into).as_ref(), options.into())
            .and_then(|options| PreparedMatch::new(game, &options, draw_seed(), &lineup))
            .map_err(|error| Code::BadOptions.because(error))
    }

    fn create_journal(&self, prepared: &PreparedMatch) -> Result<Option<Journal>, Error> {
        let create = |folder| {
            Journal::create(folder, prepared.header(self.hosting.clone()), &prepared.seats)
        };
        let journal = self.folder.as_ref().map(create).transpose();
        Ok(journal.map_err(|error| self.refusal(&error))?.map(|journal| self.with_syncer(journal)))
    }

    pub fn with_syncer(&self, journal: Journal) -> Journal {
        match self.syncer.clone() {
            Some(syncer) => journal.with_syncer(syncer, self.durability),
            None => journal,
        }
    }

    /// So that `created` too confirms only what is durable.
    async fn sync_new(&self, journal: Journal) -> Result<Journal, Error> {
        let (journal, synced) = journal.sync().await;
        let Err(error) = synced else { return Ok(journal) };
        journal.discard();
        Err(self.refusal(&error))
    }

    fn refusal(&self, error: &JournalError) -> Error {
        (self.on_event)(ServerEvent::Warning(format!("refused a match: {error}")));
        Code::Busy.because("this host cannot write a journal now")
    }

    /// Starts the match's actors and lists it. It must be called on the placement's worker.
    pub fn launch(&self, prepared: PreparedMatch, journal: Option<Journal>, placement: Placement) {
        let Placement { worker, load, permits, creator, rematch_of } = placement;
        let (remote, attendance) = (prepared.seats_of(Role::Remote), Attendance::default());
        let playing = prepared.remote_in_play();
        // The seat's clock shows that it plays alone, in a rematch and after a restart too.
        let has_clock = |time: &_| {
            remote.len() == 1
                && remote.iter().all(|seat| prepared.seats[seat.index()].clock == Some(*time))
        };
        let alone = self.times.alone.0.filter(has_clock).unwrap_or_default();
        let policy = MatchPolicy {
            lockstep: Lockstep::of(self.hosting.lockstep, !remote.is_empty()),
            order: if remote.is_empty() { Order::Seat } else { Order::Arrival },
            absence: Absence::ForfeitAfter(self.times.absence.max(alone)),
            pace: None,
            fill_timeout: Some(self.times.unfilled),
        };
        let journal = journal.map(|journal| {
            // A player whose connection has dropped may be about to return.
            let attendance = attendance.clone();
            let is_attended = move || !remote.is_empty() || !attendance.is_empty();
            journal.with_quota(self.disk.quota(creator, is_attended))
        });
        let options = LaunchOptions {
            policy,
            journal,
            owner: Some(Owner {
                events: self.lobby.clone().recipient(),
                action_counter: self.workers.get(worker).action_counter.clone(),
                metrics: self.metrics.clone(),
                offload: self.background.for_client(creator, None).into_offload(),
            }),
            pool: Some(&self.pool.for_client(creator, Some(attendance.clone()))),
            children: &[],
            start_gate: self.programs.gate(prepared.program_count(), creator),
            people: Vec::new(),
        };
        let (listing, handle) = Listing::launch(prepared, options, worker, attendance, None);
        let unattended = self.capacity.unattended.clone();
        let resources =
            Some(Resources { permits, _load: load, creator, remote: playing, unattended });
        self.lobby.do_send(AddMatch {
            listing: Listing { handle: Some(handle), resources, ..listing },
            rematch_of,
        });
    }
}

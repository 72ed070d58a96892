use std::net::IpAddr;
use std::sync::Arc;

use super::journal_store::JournalStore;
use super::listing::{Listing, Resources};
use super::lobby::AddMatch;
use super::program_slots::ProgramSlots;
use super::quota::Permit;
use super::services::Services;
use super::workers::{Load, WorkerId};
use super::{ServedGames, ServerEvent};
use crate::config::{SeatConfig, TimeLimit, Times};
use crate::engine::{LaunchOptions, Lineup, MatchTemplate, PreparedMatch, Role};
use crate::journal::{Journal, JournalError, MatchId, SeatRecord, draw_seed};
use crate::players::Attendance;
use crate::runtime::{Absence, Lockstep, MatchPolicy, Order, Owner};
use crate::wire::from_host::Error;
use crate::wire::{Code, Create, Wants};

/// Creates and launches the matches that clients ask for.
pub struct MatchFactory {
    pub served: ServedGames,
    pub times: Times,
    /// Whether ticks wait for every seat.
    pub lockstep: bool,
    pub programs: ProgramSlots,
    /// None if no journals are kept.
    pub journals: Option<Arc<JournalStore>>,
    pub services: Services,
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
        let permit = self.services.capacity.matches.take(creator)?;
        if let Some(journals) = &self.journals {
            journals.budget.check_room(creator)?;
        }
        let rematch_of = new.rematch_of().cloned();
        let factory = Arc::clone(&self);
        // A game's setup may be slow, and so may creating a file.
        let set_up = self.services.background.for_client(Some(creator), None).compute(move || {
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
        let (id, (worker, load)) = (prepared.id.clone(), self.services.workers.least_loaded());
        let permits = unattended.into_iter().chain([permit]).collect();
        let placement = Placement { worker, load, permits, creator: Some(creator), rematch_of };
        let factory = Arc::clone(&self);
        let launched = self
            .services
            .workers
            .get(worker)
            .run(move || factory.launch(prepared, journal, placement));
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
        let permit =
            may_run_alone.then(|| self.services.capacity.unattended.take(creator)).transpose()?;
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
        set_clocks(&mut lineup.seats, &self.times, wants);
        game.with_preset(preset.map(Into::into).as_ref(), options.into())
            .and_then(|options| PreparedMatch::new(game, &options, draw_seed(), &lineup))
            .map_err(|error| Code::BadOptions.because(error))
    }

    fn create_journal(&self, prepared: &PreparedMatch) -> Result<Option<Journal>, Error> {
        let journal = self.journals.as_ref().map(|journals| journals.create(prepared));
        journal.transpose().map_err(|error| self.refusal(&error))
    }

    /// So that `created` too confirms only what is durable.
    async fn sync_new(&self, journal: Journal) -> Result<Journal, Error> {
        let (journal, synced) = journal.sync().await;
        let Err(error) = synced else { return Ok(journal) };
        journal.discard();
        Err(self.refusal(&error))
    }

    fn refusal(&self, error: &JournalError) -> Error {
        (self.services.on_event)(ServerEvent::Warning(format!("refused a match: {error}")));
        Code::Busy.because("this host cannot write a journal now")
    }

    /// Starts the match's actors and lists it. It must be called on the placement's worker.
    pub fn launch(&self, prepared: PreparedMatch, journal: Option<Journal>, placement: Placement) {
        let Placement { worker, load, permits, creator, rematch_of } = placement;
        let Services { workers, pool, background, lobby, capacity, metrics, .. } = &self.services;
        let (remote, attendance) = (prepared.seats_of(Role::Remote), Attendance::default());
        let playing = prepared.remote_in_play();
        // The seat's clock shows that it plays alone, in a rematch and after a restart too.
        let has_clock = |time: &_| {
            remote.len() == 1
                && remote.iter().all(|seat| prepared.seats[seat.index()].clock == Some(*time))
        };
        let alone = self.times.alone.0.filter(has_clock).unwrap_or_default();
        let policy = MatchPolicy {
            lockstep: Lockstep::of(self.lockstep, !remote.is_empty()),
            order: if remote.is_empty() { Order::Seat } else { Order::Arrival },
            absence: Absence::ForfeitAfter(self.times.absence.max(alone)),
            pace: None,
            fill_timeout: Some(self.times.unfilled),
        };
        let journal = journal.zip(self.journals.as_ref()).map(|(journal, journals)| {
            // A player whose connection has dropped may be about to return.
            let attendance = attendance.clone();
            let is_attended = move || !remote.is_empty() || !attendance.is_empty();
            journal.with_quota(journals.budget.quota(creator, is_attended))
        });
        let options = LaunchOptions {
            policy,
            journal,
            owner: Some(Owner {
                events: lobby.clone().recipient(),
                action_counter: workers.get(worker).action_counter.clone(),
                metrics: metrics.clone(),
                offload: background.for_client(creator, None).into_offload(),
            }),
            pool: Some(&pool.for_client(creator, Some(attendance.clone()))),
            children: &[],
            start_gate: self.programs.gate(prepared.program_count(), creator),
            people: Vec::new(),
        };
        let (listing, handle) = Listing::launch(prepared, options, worker, attendance, None);
        let unattended = capacity.unattended.clone();
        let resources =
            Some(Resources { permits, _load: load, creator, remote: playing, unattended });
        lobby.do_send(AddMatch {
            listing: Listing { handle: Some(handle), resources, ..listing },
            rematch_of,
        });
    }
}

/// Gives each remote seat its clock, and caps the clock that a program asks for.
fn set_clocks(seats: &mut [SeatConfig], times: &Times, creator: Wants) {
    let is_remote = |seat: &SeatConfig| seat.player.value == SeatRecord::REMOTE;
    // A program would hold one of the few slots for them all that time.
    let waiting = seats.iter().filter(|seat| is_remote(seat) || seat.program.is_some());
    let is_alone = creator.display && waiting.count() == 1;
    let remote_clock = match (times.clock.0, times.alone.0) {
        (Some(clock), Some(alone)) if is_alone => Some(clock.max(alone)),
        (clock, _) => clock,
    };
    for seat in seats {
        let own = seat.program.as_ref().and_then(|program| program.clock);
        if let (Some(TimeLimit(own)), Some(most)) = (own, times.clock.0) {
            seat.clock = Some(TimeLimit(Some(own.map_or(most, |own| own.min(most)))));
        } else if is_remote(seat) {
            seat.clock = Some(TimeLimit(remote_clock));
        }
    }
}

//! A match is checked whole before anything is written, bound or started.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::SystemTime;

use actix::{Actor, Recipient};
use serde_json::Value;

use super::lineup::Seating;
use super::{GameEntry, Import, Lineup, MatchTemplate, PlayerKind, Replay, ResolvedPlayer, Role};
use crate::config::{ConfigError, Node};
use crate::journal::{
    FORMAT, Header, Hosting, Journal, JournalError, MatchId, ParsedJournal, Save, SeatRecord,
};
use crate::model::{Seat, Seats, Seed};
use crate::players::{Child, Peer, Pool, Remote, RemoteMatch, StartGate};
use crate::runtime::{
    Absence, Coordinator, JoinKind, JoinMatch, Lockstep, MatchHandle, MatchPolicy, MatchSetup,
    MatchState, OnIllegal, Owner, SeatPlan, Subscription,
};
use crate::wire::from_host::DisplaySetup;

/// A new, imported or resumed match that is ready to launch.
pub struct PreparedMatch {
    pub id: MatchId,
    pub game: Arc<GameEntry>,
    pub seed: Seed,
    pub is_seed_chosen: bool,
    pub seats: Vec<SeatRecord>,
    players: Vec<ResolvedPlayer>,
    state: MatchState,
    /// The position that an imported match started from.
    start: Option<Save>,
}

/// Where and how a match runs.
pub struct LaunchOptions<'a> {
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    pub owner: Option<Owner>,
    /// Without one, agents that think do so on the match's thread.
    pub pool: Option<&'a Pool>,
    /// By seat, the programs that are running already. The others are started.
    pub children: &'a [Option<Child>],
    /// With one, programs start only when the match does and the gate lets them.
    pub start_gate: Option<StartGate>,
    /// The players of the human seats, and any local spectator. They join before the agents, so
    /// that they miss nothing.
    pub people: Vec<JoinMatch>,
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Lineup(#[from] ConfigError),
}

impl PreparedMatch {
    pub fn new(
        game: &Arc<GameEntry>,
        options: &Node,
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<Self, ConfigError> {
        let seating = lineup.resolve(game)?;
        let state = game.new_match(options, seating.0.len(), seed)?;
        Ok(Self::assemble(MatchId::draw(), game, seed, state, seating))
    }

    pub fn import(import: Import, seed: Seed, lineup: &Lineup) -> Result<Self, ConfigError> {
        let Import { game, state, save } = import;
        let seating = lineup.resolve(&game)?;
        Ok(Self {
            start: Some(save),
            ..Self::assemble(MatchId::draw(), &game, seed, state, seating)
        })
    }

    /// What `lineup` leaves open stays as it is in the journal.
    pub fn resume(
        game: &Arc<GameEntry>,
        journal: &ParsedJournal,
        lineup: &Lineup,
    ) -> Result<Self, ResumeError> {
        let state = Replay::new(game, journal)?.finish()?;
        let seating = if lineup.seats.is_empty() {
            lineup.resolve_saved(game, journal)?
        } else {
            lineup.resolve_replacements(game, &journal.seats()?)?
        };
        let Header { id, seed, chosen_seed, start, .. } = &journal.header;
        Ok(Self {
            is_seed_chosen: *chosen_seed,
            start: start.clone(),
            ..Self::assemble(id.clone(), game, *seed, state, seating)
        })
    }

    fn assemble(
        id: MatchId,
        game: &Arc<GameEntry>,
        seed: Seed,
        state: MatchState,
        (seats, players): Seating,
    ) -> Self {
        Self {
            id,
            game: Arc::clone(game),
            seed,
            is_seed_chosen: false,
            seats,
            players,
            state,
            start: None,
        }
    }

    pub fn header(&self, host: Hosting) -> Header {
        Header {
            format: FORMAT,
            id: self.id.clone(),
            created: Some(SystemTime::now()),
            game: self.game.name().into(),
            rules: self.game.spec.rules,
            seed: self.seed,
            chosen_seed: self.is_seed_chosen,
            seats: self.seats.len(),
            options: self.options(),
            start: self.start.clone(),
            host,
        }
    }

    /// The options, with every default filled in.
    pub fn options(&self) -> Value {
        self.state.options.to_json()
    }

    /// The scores that a new match can end with.
    pub fn score_range(&self) -> RangeInclusive<i64> {
        self.state.game().score_range()
    }

    pub fn template(&self) -> MatchTemplate {
        MatchTemplate {
            game: Arc::clone(&self.game),
            options: self.state.options.clone(),
            seats: self.seats.clone(),
            programs: self.players.iter().filter_map(ResolvedPlayer::program).cloned().collect(),
        }
    }

    /// How many of its seats are child processes.
    pub fn program_count(&self) -> usize {
        self.players.iter().filter_map(ResolvedPlayer::program).count()
    }

    pub fn seats_of(&self, role: Role) -> Seats {
        Seat::all(self.seats.len())
            .filter(|seat| self.players[seat.index()].role() == role)
            .collect()
    }

    /// The remote seats that have not forfeited.
    pub fn remote_in_play(&self) -> Seats {
        let remote = self.seats_of(Role::Remote);
        remote.iter().filter(|&seat| !self.state.counters.has_forfeited(seat)).collect()
    }

    /// Starts the match's actors on this thread.
    pub fn launch(self, options: LaunchOptions<'_>) -> (MatchHandle, JoinEndpoint) {
        let agents = self.seats_of(Role::Agent);
        let waits = self.game.spec.is_real_time() && options.policy.lockstep == Lockstep::Always;
        let display = DisplaySetup {
            agents,
            can_claim: options.policy.absence == Absence::Claimable,
            can_pause: self.game.spec.is_real_time() && self.seats.len() == agents.len() + 1,
            sets_records: !self.is_seed_chosen && self.start.is_none() && !waits,
        };
        let Self { id, game, seed, seats, players, state, .. } = self;
        let LaunchOptions { policy, journal, owner, pool, children, start_gate, people } = options;
        let plan = |(record, player): (SeatRecord, &ResolvedPlayer)| {
            let is_agent = player.role() == Role::Agent;
            let on_illegal = if is_agent { OnIllegal::Forfeit } else { OnIllegal::Reject };
            let saves_time = player.role() == Role::Human && !game.spec.is_real_time();
            SeatPlan { record, on_illegal, saves_time }
        };
        let seats = seats.into_iter().zip(&players).map(plan).collect();
        let setup = MatchSetup { id, state, seats, policy, journal, owner };
        let (handle, coordinator) = Coordinator::launch(setup);
        for person in people {
            coordinator.do_send(person);
        }
        for (seat, player) in Seat::all(players.len()).zip(players) {
            if let PlayerKind::Agent(agent) = player.kind {
                let running = children.get(seat.index()).cloned().flatten();
                coordinator.do_send(agent.start(
                    &game,
                    seat,
                    seed.player_rng(seat),
                    pool,
                    running,
                    start_gate.clone(),
                ));
            }
        }
        (handle, JoinEndpoint { shared: RemoteMatch::new(game, display), coordinator })
    }
}

/// Lets remote players and spectators into a running match.
#[derive(Clone)]
pub struct JoinEndpoint {
    shared: Arc<RemoteMatch>,
    coordinator: Recipient<JoinMatch>,
}

impl JoinEndpoint {
    /// Starts the peer's actor on this thread.
    pub fn join(&self, peer: Peer, kind: JoinKind) {
        let subscription =
            if peer.wants.display { Subscription::WithClocks } else { Subscription::All };
        let player = Remote::for_peer(Arc::clone(&self.shared), peer).start().recipient();
        self.coordinator.do_send(JoinMatch { player, kind, subscription });
    }
}

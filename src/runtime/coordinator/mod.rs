//! The referee of one match. Each file here is one side of its work.

mod ending;
mod requests;
mod seating;
mod stepping;
mod ticking;
mod timing;

use std::collections::VecDeque;
use std::sync::Arc;

use actix::{Actor, Addr, Context};
use tokio::sync::oneshot;
use tokio::time::Instant;
use tracing::Span;

use super::board::Board;
use super::counters::Counters;
use super::participants::Table;
use super::seat_state::SeatState;
use super::timer::Timer;
use super::{MatchEvent, MatchPolicy, MatchState, Owner, Report, SeatPlan, SessionId};
use crate::journal::{ForfeitRecord, Journal, MatchId};
use crate::model::{Forfeit, Game, Seat, Seats};

/// All that a match starts from.
pub struct Setup<G: Game> {
    pub id: MatchId,
    pub position: MatchState<G>,
    pub seats: Vec<SeatPlan>,
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    pub owner: Option<Owner>,
}

/// Enforces player order and the win check, keeps the clocks, writes, then publishes.
///
/// It has one step in flight at its board, and everything else waits in its mailbox meanwhile.
pub struct Coordinator<G: Game> {
    id: MatchId,
    options: Arc<G::Options>,
    policy: MatchPolicy,
    phase: Phase,
    board: Addr<Board<G>>,
    is_stepping: bool,
    /// Steps that go before any seat's answer.
    due: VecDeque<Due>,
    table: Table<G>,
    last_session: SessionId,
    counters: Counters<G>,
    /// For the report, as is who still owed an answer at the end.
    forfeits: Vec<ForfeitRecord>,
    owing: Seats,
    /// Told again to whoever returns after the end.
    deciding_forfeit: Option<(Seat, Forfeit)>,
    /// The pace allows no action or tick before this.
    rests_until: Option<Instant>,
    /// When the latest tick was due, or the next is.
    beat: Instant,
    unwritten_ticks: u32,
    is_paused: bool,
    /// No deadline counts before this.
    lenient_until: Option<Instant>,
    timer: Timer,
    journal: Option<Journal>,
    owner: Option<Owner>,
    awaiting_end: Vec<oneshot::Sender<Report>>,
    span: Span,
}

enum Phase {
    Seating { expires: Option<Instant> },
    Playing,
    Ended(Box<Report>),
}

pub enum Due {
    /// Show everyone the position and send the first prompts.
    Start,
    /// Show the position to one participant.
    Show(SessionId),
    Forfeit(Box<ForfeitRecord>),
}

impl<G: Game> Coordinator<G> {
    /// Starts the coordinator and its board on this arbiter. Play begins once every seat is filled.
    pub fn launch(setup: Setup<G>) -> Addr<Self> {
        let Setup { id, position, seats, policy, journal, owner } = setup;
        let board = Board::new(position.game, seats.len()).start();
        let chairs = seats.into_iter().map(|plan| SeatState::new(plan, policy.absence)).collect();
        let coordinator = Self {
            span: tracing::info_span!(parent: None, "match", %id, game = G::NAME),
            id,
            options: position.options,
            policy,
            phase: Phase::Seating { expires: policy.patience.map(|time| Instant::now() + time) },
            board,
            is_stepping: false,
            due: VecDeque::new(),
            table: Table::new(chairs),
            last_session: SessionId::default(),
            counters: position.counters,
            forfeits: Vec::new(),
            owing: Seats::NONE,
            deciding_forfeit: None,
            rests_until: None,
            beat: Instant::now(),
            unwritten_ticks: 0,
            is_paused: false,
            lenient_until: None,
            timer: Timer::default(),
            journal,
            owner,
            awaiting_end: Vec::new(),
        };
        coordinator.start()
    }

    fn tell_owner(&self, event: impl FnOnce(MatchId) -> MatchEvent) {
        if let Some(owner) = &self.owner {
            owner.events.do_send(event(self.id.clone()));
        }
    }
}

// Actix asks for it, and nothing here is ever pinned.
impl<G: Game> Unpin for Coordinator<G> {}

impl<G: Game> Actor for Coordinator<G> {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.advance(context);
    }
}

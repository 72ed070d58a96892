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

use super::alarm::Alarm;
use super::board::Board;
use super::chair::Chair;
use super::table::Table;
use super::tally::Tally;
use super::{Conduct, MatchEvent, Owner, Position, Report, SeatPlan, Ticket};
use crate::journal::{ForfeitRecord, Journal, MatchId};
use crate::model::{Forfeit, Game, Seat, Seats};

/// All that a match starts from.
pub struct Setup<G: Game> {
    pub id: MatchId,
    pub position: Position<G>,
    pub seats: Vec<SeatPlan>,
    pub conduct: Conduct,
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
    conduct: Conduct,
    phase: Phase,
    board: Addr<Board<G>>,
    is_stepping: bool,
    /// Steps that go before any seat's answer.
    due: VecDeque<Due>,
    table: Table<G>,
    last_ticket: Ticket,
    tally: Tally<G>,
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
    alarm: Alarm,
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
    /// Show the position to one attendee.
    Show(Ticket),
    Forfeit(Box<ForfeitRecord>),
}

impl<G: Game> Coordinator<G> {
    /// Starts the coordinator and its board on this arbiter. Play begins once every seat is filled.
    pub fn launch(setup: Setup<G>) -> Addr<Self> {
        let Setup { id, position, seats, conduct, journal, owner } = setup;
        let board = Board::new(position.game, seats.len()).start();
        let chairs = seats.into_iter().map(|plan| Chair::new(plan, conduct.absence)).collect();
        let coordinator = Self {
            span: tracing::info_span!(parent: None, "match", %id, game = G::NAME),
            id,
            options: position.options,
            conduct,
            phase: Phase::Seating { expires: conduct.patience.map(|time| Instant::now() + time) },
            board,
            is_stepping: false,
            due: VecDeque::new(),
            table: Table::new(chairs),
            last_ticket: Ticket::default(),
            tally: position.tally,
            forfeits: Vec::new(),
            owing: Seats::NONE,
            deciding_forfeit: None,
            rests_until: None,
            beat: Instant::now(),
            unwritten_ticks: 0,
            is_paused: false,
            lenient_until: None,
            alarm: Alarm::default(),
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

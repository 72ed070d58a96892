use std::time::Duration;

use actix::Recipient;
use tokio::time::Instant;

use super::clock::Clock;
use super::{
    Absence, Explainer, InvalidAction, OnIllegal, Prompt, SeatPlan, SessionId, Subscription,
    ToPlayer,
};
use crate::journal::{Explanation, ForfeitRecord, SeatRecord};
use crate::model::{Forfeit, Game, Name, Presence};

/// A player or a spectator, as the coordinator knows it.
pub struct Participant<G: Game> {
    pub session: SessionId,
    pub subscription: Subscription,
    pub mailbox: Recipient<ToPlayer<G>>,
}

impl<G: Game> Participant<G> {
    pub fn tell(&self, message: ToPlayer<G>) {
        self.mailbox.do_send(message);
    }
}

/// One seat: who has it, and the prompt that it owes an answer to.
pub struct SeatState<G: Game> {
    pub record: SeatRecord,
    pub on_illegal: OnIllegal,
    /// The name that the host gave the seat, for a player who brings none.
    pub given_name: Option<Name>,
    pub explainer: Option<Explainer>,
    absence: Absence,
    /// Whether its clock counts, if it has one.
    is_timed: bool,
    occupancy: Occupancy<G>,
    prompt: Option<OpenPrompt<G>>,
}

enum Occupancy<G: Game> {
    /// Nobody has taken the seat, so the match cannot start.
    Vacant,
    /// A token holds the seat.
    Away {
        since: Instant,
    },
    Present {
        player: Participant<G>,
        is_silent: bool,
    },
}

struct OpenPrompt<G: Game> {
    /// How many actions the match had when it opened.
    opened_at: u64,
    /// Whether the present player has been sent it.
    is_sent: bool,
    is_held: bool,
    clock: Option<Clock>,
    answer: Option<Result<G::Action, InvalidAction>>,
}

impl<G: Game> SeatState<G> {
    pub fn new(SeatPlan { record, on_illegal }: SeatPlan, absence: Absence) -> Self {
        let occupancy = if record.token_hash.is_some() {
            Occupancy::Away { since: Instant::now() }
        } else {
            Occupancy::Vacant
        };
        Self {
            given_name: record.name.clone(),
            record,
            on_illegal,
            absence,
            is_timed: true,
            occupancy,
            prompt: None,
            explainer: None,
        }
    }

    pub fn player(&self) -> Option<&Participant<G>> {
        match &self.occupancy {
            Occupancy::Present { player, .. } => Some(player),
            _ => None,
        }
    }

    /// Does nothing while the player is away.
    pub fn tell(&self, message: ToPlayer<G>) {
        if let Some(player) = self.player() {
            player.tell(message);
        }
    }

    /// None while the seat is vacant.
    pub fn presence(&self) -> Option<Presence> {
        match self.occupancy {
            Occupancy::Vacant => None,
            Occupancy::Away { .. } => Some(Presence::Gone),
            Occupancy::Present { is_silent: true, .. } => Some(Presence::Silent),
            Occupancy::Present { is_silent: false, .. } => Some(Presence::Connected),
        }
    }

    /// Seats `player`, and returns the one that it replaces.
    pub fn occupy(&mut self, player: Participant<G>) -> Option<Participant<G>> {
        self.send_prompt_again();
        self.set_occupancy(Occupancy::Present { player, is_silent: false })
    }

    pub fn set_silent(&mut self, silent: bool) {
        if let Occupancy::Present { is_silent, .. } = &mut self.occupancy {
            *is_silent = silent;
        }
    }

    /// Lets the player go and keeps its seat.
    pub fn release(&mut self) -> Option<Participant<G>> {
        self.set_occupancy(Occupancy::Away { since: Instant::now() })
    }

    /// Frees the seat for another player.
    pub fn vacate(&mut self) {
        self.record.name.clone_from(&self.given_name);
        self.record.token_hash = None;
        self.set_occupancy(Occupancy::Vacant);
    }

    fn set_occupancy(&mut self, occupancy: Occupancy<G>) -> Option<Participant<G>> {
        let before = std::mem::replace(&mut self.occupancy, occupancy);
        self.adjust_clock();
        match before {
            Occupancy::Present { player, .. } => Some(player),
            _ => None,
        }
    }

    /// Opens a prompt, unless one is open already.
    pub fn open_prompt(&mut self, actions: u64) {
        if self.prompt.is_none() {
            self.prompt = Some(OpenPrompt {
                opened_at: actions,
                is_sent: false,
                is_held: false,
                clock: self.record.clock.map(Clock::new),
                answer: None,
            });
            self.adjust_clock();
        }
    }

    pub fn close_prompt(&mut self) {
        self.prompt = None;
    }

    /// The open prompt, if the player has yet to be sent it.
    pub fn take_unsent_prompt(&mut self, id: u64) -> Option<Prompt> {
        let prompt = self.prompt.as_mut().filter(|prompt| !prompt.is_sent)?;
        prompt.is_sent = true;
        let clock = prompt.clock.as_ref().filter(|_| self.is_timed);
        Some(Prompt { id, time_left: clock.map(|clock| clock.left(Instant::now())) })
    }

    fn send_prompt_again(&mut self) {
        if let Some(prompt) = &mut self.prompt {
            prompt.is_sent = false;
        }
    }

    /// When the open prompt was opened, counted in actions.
    pub fn prompted_at(&self) -> Option<u64> {
        self.prompt.as_ref().map(|prompt| prompt.opened_at)
    }

    pub fn has_answer(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| prompt.answer.is_some())
    }

    /// Keeps the answer to the open prompt until its turn comes, and stops the clock.
    pub fn answer(&mut self, action: Result<G::Action, InvalidAction>) {
        self.change_prompt(|prompt| prompt.answer = Some(action));
    }

    /// The clock runs again, in case the answer is refused.
    pub fn take_answer(&mut self) -> Option<Result<G::Action, InvalidAction>> {
        self.change_prompt(|prompt| prompt.answer.take())?
    }

    pub fn hold_clock(&mut self, held: bool) {
        self.change_prompt(|prompt| prompt.is_held = held);
    }

    pub fn set_timed(&mut self, is_timed: bool) {
        if std::mem::replace(&mut self.is_timed, is_timed) != is_timed {
            self.adjust_clock();
        }
    }

    /// Whether its player is gone or silent, or cannot start on its prompt yet.
    pub fn is_unready(&self) -> bool {
        self.presence() != Some(Presence::Connected)
            || self.prompt.as_ref().is_some_and(|prompt| prompt.is_held)
    }

    fn change_prompt<T>(&mut self, change: impl FnOnce(&mut OpenPrompt<G>) -> T) -> Option<T> {
        let result = self.prompt.as_mut().map(change);
        self.adjust_clock();
        result
    }

    fn adjust_clock(&mut self) {
        let is_excused =
            !self.is_timed || (self.absence == Absence::Claimable && self.player().is_none());
        if let Some(OpenPrompt { clock: Some(clock), is_held, answer, .. }) = &mut self.prompt {
            clock.set_running(!is_excused && !*is_held && answer.is_none(), Instant::now());
        }
    }

    /// When and why the seat forfeits if nothing happens.
    pub fn deadline(&self) -> Option<(Instant, Forfeit)> {
        let absence = match (self.absence, &self.occupancy) {
            (Absence::ForfeitAfter(limit), Occupancy::Away { since }) => Some(*since + limit),
            _ => None,
        };
        let clock = self.prompt.as_ref().and_then(|prompt| prompt.clock.as_ref()?.deadline());
        let causes = [(absence, Forfeit::Disconnected), (clock, Forfeit::Timeout)];
        causes.into_iter().filter_map(|(at, cause)| Some((at?, cause))).min_by_key(|&(at, _)| at)
    }

    /// The forfeit that is due, if the deadline has passed.
    pub fn lapse(&self, now: Instant) -> Option<ForfeitRecord> {
        let (_, cause) = self.deadline().filter(|&(at, _)| at <= now)?;
        let took = match (cause, &self.occupancy) {
            (Forfeit::Disconnected, Occupancy::Away { since }) => now - *since,
            _ => self.prompt.as_ref()?.clock.as_ref()?.used(now),
        };
        let took = Some(Duration::from_millis(took.as_millis() as u64));
        Some(ForfeitRecord {
            seat: self.record.seat,
            cause,
            explanation: Explanation { took, ..Explanation::default() },
        })
    }
}

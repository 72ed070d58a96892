use std::time::Duration;

use actix::Recipient;
use tokio::time::Instant;

use super::pending_output::PendingOutput;
use super::prompt::{Answer, OpenPrompt};
use crate::journal::{ActionDetails, AgentOutput, Explanation, ForfeitRecord, SeatRecord};
use crate::model::{Forfeit, Name, Presence};
use crate::runtime::{
    Absence, ActionTimes, Explainer, OnIllegal, Prompt, Rejection, SeatPlan, SessionId,
    Subscription, ToPlayer,
};

/// Less is not saved, so that opening a match and leaving it at once does not change its journal.
const MIN_SAVED_TIME: Duration = Duration::from_secs(1);

/// One session of a player or a spectator.
pub struct Participant {
    pub session: SessionId,
    pub subscription: Subscription,
    pub recipient: Recipient<ToPlayer>,
}

impl Participant {
    pub fn send(&self, message: ToPlayer) {
        self.recipient.do_send(message);
    }
}

/// One seat: who has it, and its open prompt.
pub struct SeatState {
    pub record: SeatRecord,
    pub on_illegal: OnIllegal,
    /// The name that the host gave the seat, for a player who brings none.
    pub default_name: Option<Name>,
    pub explainer: Option<Explainer>,
    pub times: ActionTimes,
    pub output: PendingOutput,
    /// The time of the last accepted answer.
    took: Duration,
    saves_time: bool,
    absence: Absence,
    /// Whether the match waits for answers, so that clocks count.
    is_timed: bool,
    occupancy: Occupancy,
    prompt: Option<OpenPrompt>,
}

enum Occupancy {
    /// Nobody has taken the seat, so the match cannot start.
    Vacant,
    /// A token holds the seat.
    Disconnected {
        since: Instant,
    },
    Connected {
        player: Participant,
        is_silent: bool,
    },
}

impl SeatState {
    pub fn new(SeatPlan { record, on_illegal, saves_time }: SeatPlan, absence: Absence) -> Self {
        let occupancy = match record.token_hash {
            Some(_) => Occupancy::Disconnected { since: Instant::now() },
            None => Occupancy::Vacant,
        };
        Self {
            default_name: record.name.clone(),
            record,
            on_illegal,
            saves_time,
            absence,
            is_timed: true,
            occupancy,
            prompt: None,
            explainer: None,
            times: ActionTimes::default(),
            output: PendingOutput::default(),
            took: Duration::ZERO,
        }
    }

    pub fn player(&self) -> Option<&Participant> {
        match &self.occupancy {
            Occupancy::Connected { player, .. } => Some(player),
            _ => None,
        }
    }

    /// Does nothing while the player is disconnected.
    pub fn send(&self, message: ToPlayer) {
        if let Some(player) = self.player() {
            player.send(message);
        }
    }

    /// None while the seat is vacant.
    pub fn presence(&self) -> Option<Presence> {
        match self.occupancy {
            Occupancy::Vacant => None,
            Occupancy::Disconnected { .. } => Some(Presence::Gone),
            Occupancy::Connected { is_silent: true, .. } => Some(Presence::Silent),
            Occupancy::Connected { is_silent: false, .. } => Some(Presence::Connected),
        }
    }

    /// Seats `player`, and returns the one that it replaces.
    pub fn connect(&mut self, player: Participant) -> Option<Participant> {
        if let Some(prompt) = &mut self.prompt {
            // A session that is replaced cannot end its hold.
            (prompt.is_sent, prompt.is_held) = (false, false);
        }
        self.set_occupancy(Occupancy::Connected { player, is_silent: false })
    }

    /// Removes the player, and keeps its seat for it.
    pub fn disconnect(&mut self) -> Option<Participant> {
        self.set_occupancy(Occupancy::Disconnected { since: Instant::now() })
    }

    /// Frees the seat for another player.
    pub fn vacate(&mut self) {
        self.record.name.clone_from(&self.default_name);
        self.record.token_hash = None;
        self.set_occupancy(Occupancy::Vacant);
    }

    pub fn set_silent(&mut self, silent: bool) {
        if let Occupancy::Connected { is_silent, .. } = &mut self.occupancy {
            *is_silent = silent;
        }
    }

    fn set_occupancy(&mut self, occupancy: Occupancy) -> Option<Participant> {
        let before = std::mem::replace(&mut self.occupancy, occupancy);
        self.update_clock();
        match before {
            Occupancy::Connected { player, .. } => Some(player),
            _ => None,
        }
    }

    /// Opens a prompt, unless one is open already.
    pub fn open_prompt(&mut self, actions: u64) {
        if self.prompt.is_none() {
            self.prompt = Some(OpenPrompt::new(actions, self.record.clock));
            self.update_clock();
        }
    }

    /// Closes the prompt whose answer was accepted, and counts its time.
    pub fn accept_answer(&mut self) {
        self.took = self.prompt.take().map_or(Duration::ZERO, |it| it.clock.used_at_stop());
        if self.is_timed {
            self.times += ActionTimes::of(self.took);
        }
    }

    pub fn close_prompt(&mut self) {
        self.prompt = None;
    }

    /// The open prompt, if the player has yet to be sent it.
    pub fn take_unsent_prompt(&mut self, id: u64) -> Option<Prompt> {
        let prompt = self.prompt.as_mut().filter(|prompt| !prompt.is_sent)?;
        prompt.is_sent = true;
        Some(Prompt { id, time_left: self.time_left() })
    }

    /// For the open prompt, or else for the next. None if no clock counts.
    pub fn time_left(&self) -> Option<Duration> {
        let limit = self.record.clock.filter(|_| self.is_timed)?;
        let used = self.prompt.as_ref().map(|prompt| prompt.clock.used(Instant::now()));
        Some(limit.saturating_sub(used.unwrap_or_default()))
    }

    /// Of the last accepted answer, which came with `output`.
    pub fn details(&self, output: AgentOutput) -> ActionDetails {
        let ms = self.took.as_secs() * 1000 + u64::from((self.took.subsec_micros() + 500) / 1000);
        ActionDetails { seat: self.record.seat, ms: Some(ms), output }
    }

    /// The milliseconds spent on the open prompt, if they are to be saved with the match.
    pub fn ms_to_save(&self) -> Option<u64> {
        let used = self.prompt.as_ref()?.clock.used(Instant::now());
        (self.saves_time && used >= MIN_SAVED_TIME).then_some(used.as_millis() as u64)
    }

    /// When the open prompt was opened, counted in actions.
    pub fn prompted_at(&self) -> Option<u64> {
        self.prompt.as_ref().map(|prompt| prompt.opened_at)
    }

    pub fn has_answer(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| prompt.answer.is_some())
    }

    /// Stores the answer to the open prompt, and stops the clock.
    pub fn set_answer(&mut self, answer: Answer) {
        self.change_prompt(|prompt| prompt.answer = Some(answer));
    }

    /// The clock stays stopped, unless the answer is then rejected.
    pub fn take_answer(&mut self) -> Option<Answer> {
        self.prompt.as_mut()?.answer.take()
    }

    /// Refuses the last answer. The prompt stays open, and its clock runs again.
    pub fn reject_answer(&mut self, rejection: Rejection) {
        self.update_clock();
        self.send(ToPlayer::Rejected(rejection));
    }

    pub fn set_held(&mut self, is_held: bool) {
        self.change_prompt(|prompt| prompt.is_held = is_held);
    }

    pub fn set_timed(&mut self, is_timed: bool) {
        if std::mem::replace(&mut self.is_timed, is_timed) != is_timed {
            self.update_clock();
        }
    }

    /// Whether its player is connected, answers pings, and can start on its prompt.
    pub fn is_ready(&self) -> bool {
        self.presence() == Some(Presence::Connected)
            && self.prompt.as_ref().is_none_or(|prompt| !prompt.is_held)
    }

    fn change_prompt(&mut self, change: impl FnOnce(&mut OpenPrompt)) {
        if let Some(prompt) = &mut self.prompt {
            change(prompt);
            self.update_clock();
        }
    }

    fn update_clock(&mut self) {
        let is_excused = self.absence == Absence::Claimable && self.player().is_none();
        if let Some(prompt) = &mut self.prompt {
            prompt.update_clock(self.is_timed && !is_excused);
        }
    }

    /// When and why the seat forfeits if nothing happens.
    pub fn deadline(&self) -> Option<(Instant, Forfeit)> {
        let absence = match (self.absence, &self.occupancy) {
            (Absence::ForfeitAfter(limit), Occupancy::Disconnected { since }) => {
                Some(*since + limit)
            }
            _ => None,
        };
        let clock = self.prompt.as_ref().and_then(|prompt| prompt.clock.deadline());
        let causes = [(absence, Forfeit::Disconnected), (clock, Forfeit::Timeout)];
        causes.into_iter().filter_map(|(at, cause)| Some((at?, cause))).min_by_key(|&(at, _)| at)
    }

    /// Its forfeit, if its deadline has passed.
    pub fn overdue(&self, now: Instant) -> Option<ForfeitRecord> {
        let (_, cause) = self.deadline().filter(|&(at, _)| at <= now)?;
        let took = match (cause, &self.occupancy) {
            (Forfeit::Disconnected, Occupancy::Disconnected { since }) => now - *since,
            _ => self.prompt.as_ref()?.clock.used(now),
        };
        let took = Some(Duration::from_millis(took.as_millis() as u64));
        let explanation = Explanation { took, ..Explanation::default() };
        Some(ForfeitRecord { seat: self.record.seat, cause, explanation })
    }
}

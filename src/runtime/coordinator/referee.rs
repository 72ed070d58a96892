use std::collections::VecDeque;

use super::participants::Participants;
use super::prompt::Answer;
use crate::erased::AnyAction;
use crate::journal::{ActionDetails, AgentOutput, Explanation, ForfeitRecord};
use crate::model::{Forfeit, Illegal, Presence, Seat, Seats, Viewer};
use crate::runtime::board::Applied;
use crate::runtime::counters::Counters;
use crate::runtime::{
    Absence, Command, InvalidAction, MatchPolicy, OnIllegal, Order, RejectReason, Rejection,
    SessionId, Subscription, ToPlayer, Viewers,
};

/// Enforces player order: which answers count, in which order they apply, and what a wrong one
/// costs. It never touches the board or the journal.
pub struct Referee {
    pub participants: Participants,
    pub counters: Counters,
    is_real_time: bool,
    order: Order,
    absence: Absence,
    /// Commands that go before any seat's answer.
    queue: VecDeque<Command>,
}

impl Referee {
    pub fn new(
        participants: Participants,
        counters: Counters,
        is_real_time: bool,
        policy: &MatchPolicy,
    ) -> Self {
        let MatchPolicy { order, absence, .. } = *policy;
        Self { participants, counters, is_real_time, order, absence, queue: VecDeque::new() }
    }

    /// Stores the answer to the prompt `id`, until its turn comes.
    pub fn submit(
        &mut self,
        viewer: Viewer,
        id: u64,
        answer: Answer,
        output: Option<Box<AgentOutput>>,
    ) -> Result<(), Rejection> {
        let seat = match (self.prompted_seat(viewer, id), viewer) {
            (Ok(seat), _) => seat,
            (Err(rejection), Viewer::Seat(seat)) => {
                self.participants[seat].output.add_unprompted(output);
                return Err(rejection);
            }
            (Err(rejection), _) => return Err(rejection),
        };
        self.participants[seat].output.add(output);
        if self.is_real_time {
            self.submit_input(seat, id, answer);
        } else {
            self.participants[seat].set_answer(answer);
        }
        Ok(())
    }

    /// The viewer's seat, if it may answer the prompt `id`.
    fn prompted_seat(&self, viewer: Viewer, id: u64) -> Result<Seat, Rejection> {
        let expected = viewer.seat().map_or(0, |seat| self.counters.accepted(seat));
        if id != expected && !self.is_real_time {
            return Err(
                RejectReason::Stale.reject(id, format!("the next action has id {expected}"))
            );
        }
        let Viewer::Seat(seat) = viewer else {
            return Err(RejectReason::NotYourTurn.reject(id, "a spectator cannot act"));
        };
        let state = &self.participants[seat];
        if state.prompted_at().is_none() {
            let message = "it is not this seat's turn; wait for a prompt";
            return Err(RejectReason::NotYourTurn.reject(id, message));
        }
        if state.has_answer() && !self.is_real_time {
            return Err(RejectReason::Stale.reject(id, "that prompt is already answered"));
        }
        Ok(seat)
    }

    /// Stores a seat's input for the next tick, in place of any earlier one.
    fn submit_input(&mut self, seat: Seat, id: u64, answer: Answer) {
        if let Err(invalid) = answer {
            return self.on_invalid(seat, id, invalid);
        }
        let state = &mut self.participants[seat];
        if state.has_answer() {
            self.counters.count_accepted(seat);
        }
        state.set_answer(answer);
        if state.player().is_some_and(|player| player.subscription != Subscription::Prompts) {
            state.send(ToPlayer::InputAccepted);
        }
    }

    /// The viewer's seat, unless it has forfeited or been eliminated.
    pub fn playing_seat(&self, viewer: Viewer) -> Option<Seat> {
        viewer.seat().filter(|&seat| self.counters.playing().contains(seat))
    }

    /// Makes the disconnected seats forfeit.
    pub fn claim(&mut self, viewer: Viewer) -> Result<(), &'static str> {
        self.playing_seat(viewer).ok_or("only a seat that is still playing can claim the win")?;
        if self.absence != Absence::Claimable {
            return Err("on this host a disconnected seat forfeits by itself; wait for that");
        }
        let is_gone = |&seat: &Seat| self.participants[seat].presence() == Some(Presence::Gone);
        let gone: Vec<_> = self.counters.playing().iter().filter(is_gone).collect();
        if gone.is_empty() {
            return Err("nobody is disconnected, so there is no win to claim");
        }
        for seat in gone {
            self.forfeit(ForfeitRecord::new(seat, Forfeit::Disconnected));
        }
        Ok(())
    }

    pub fn forfeit(&mut self, mut record: ForfeitRecord) {
        if let Some(explainer) = &self.participants[record.seat].explainer {
            explainer(record.cause, &mut record.explanation);
        }
        self.queue.push_back(Command::Forfeit(Box::new(record)));
    }

    pub fn resync(&mut self, session: SessionId) {
        self.queue.push_back(Command::Resync(session));
    }

    /// The next forfeit or resync that still matters. A match that has ended takes no forfeits.
    pub fn next_queued(&mut self, has_ended: bool) -> Option<Command> {
        std::iter::from_fn(|| self.queue.pop_front()).find(|command| match command {
            Command::Resync(session) => self.participants.viewer_of(*session).is_some(),
            Command::Forfeit(record) => !has_ended && self.counters.playing().contains(record.seat),
            _ => !has_ended,
        })
    }

    /// In a turn-based game, the next action, or the forfeit that an invalid one has cost.
    pub fn next_action(&mut self) -> Option<Command> {
        loop {
            let seat = self.next_answered(self.order)?;
            match self.participants[seat].take_answer()? {
                Ok(action) => return Some(Command::Act(seat, action)),
                Err(invalid) => self.on_invalid(seat, self.counters.prompt_id(seat), invalid),
            }
            if let Some(forfeit) = self.next_queued(false) {
                return Some(forfeit);
            }
        }
    }

    /// In real time, each change of input in turn and then the tick, once the players are ready.
    pub fn next_input_or_tick(&mut self, is_lockstep: bool) -> Option<Command> {
        let is_ready =
            self.counters.playing().iter().all(|seat| self.participants[seat].is_ready());
        if !is_ready || (is_lockstep && !self.participants.unanswered().is_empty()) {
            return None;
        }
        while let Some(seat) = self.next_answered(Order::Arrival) {
            let action = self.participants[seat].take_answer()?.ok()?;
            if self.counters.input(seat) != Some(&action) {
                return Some(Command::Act(seat, action));
            }
            self.participants[seat].accept_answer();
            self.counters.count_accepted(seat);
        }
        Some(Command::Tick)
    }

    /// The seat whose answer applies next, if that answer has come.
    fn next_answered(&self, order: Order) -> Option<Seat> {
        let seats = &self.participants;
        let prompted = seats.seats().filter_map(|seat| Some((seats[seat].prompted_at()?, seat)));
        let in_line =
            prompted.filter(|&(_, seat)| order == Order::Seat || seats[seat].has_answer());
        in_line.min().map(|(_, seat)| seat).filter(|&seat| seats[seat].has_answer())
    }

    /// Whom the board makes a view for.
    pub fn viewers_of(&self, command: &Command) -> Viewers {
        let participants = &self.participants;
        match command {
            // Nobody sees an input before the next tick.
            Command::Act(..) if self.is_real_time => Viewers::default(),
            Command::Act(..) | Command::Tick => participants.subscribed_viewers(),
            Command::Start | Command::Forfeit(_) => participants.all_viewers(),
            Command::Resync(session) => {
                participants.viewer_of(*session).map(Viewers::from).unwrap_or_default()
            }
        }
    }

    /// Takes and shows the details of the seat's action, which has just been applied. None if
    /// there is neither output nor a journal.
    pub fn take_details(&mut self, seat: Seat, has_journal: bool) -> Option<ActionDetails> {
        let state = &mut self.participants[seat];
        if !has_journal && state.output.is_empty() {
            return None;
        }
        let output = state.output.take();
        let details = state.details(output);
        self.participants.show_output(&details);
        Some(details)
    }

    /// As [`take_details`](Self::take_details) at a tick, for an input that repeated the last one.
    pub fn take_repeat_details(&mut self, seat: Seat) -> Option<ActionDetails> {
        let state = &mut self.participants[seat];
        let output = state.output.take_if_new()?;
        let details = state.details(output);
        self.participants.show_output(&details);
        Some(details)
    }

    /// Returns the seats that the step has put out of the match.
    pub fn on_applied(&mut self, command: &Command, eliminated: Seats) -> Seats {
        self.counters.count(command);
        if let Command::Act(seat, _) = command {
            self.participants[*seat].accept_answer();
        }
        let before = std::mem::replace(&mut self.counters.eliminated, eliminated);
        let newly_eliminated = eliminated.iter().filter(|&seat| !before.contains(seat));
        newly_eliminated.chain(command.forfeit().map(|(seat, _)| seat)).collect()
    }

    pub fn on_illegal(&mut self, seat: Seat, action: &AnyAction, why: &Illegal) {
        let invalid = InvalidAction { text: action.to_string(), reason: why.to_string() };
        self.on_invalid(seat, self.counters.prompt_id(seat), invalid);
    }

    /// The seat is prompted again with a full clock, since it could not have known.
    pub fn on_outdated(&mut self, seat: Seat, why: &Illegal) {
        let message = format!("another seat has forfeited: {why}");
        let state = &mut self.participants[seat];
        let rejection = RejectReason::Stale.reject(self.counters.prompt_id(seat), message);
        state.send(ToPlayer::Rejected(rejection));
        state.close_prompt();
        state.open_prompt(self.counters.actions());
        self.queue.extend(state.player().map(|player| Command::Resync(player.session)));
    }

    fn on_invalid(&mut self, seat: Seat, id: u64, invalid: InvalidAction) {
        let state = &mut self.participants[seat];
        match state.on_illegal {
            OnIllegal::Reject => {
                state.output.add(None);
                state.reject_answer(RejectReason::Illegal.reject(id, invalid.reason));
            }
            OnIllegal::Forfeit => {
                let AgentOutput { note, rejected, .. } = state.output.take();
                let explanation = Explanation { note, rejected, ..invalid.into() };
                self.forfeit(ForfeitRecord { seat, cause: Forfeit::Illegal, explanation });
            }
        }
    }

    /// Sends a step's updates, with the prompts that it opens, to everyone or to `only` one session.
    pub fn publish(
        &mut self,
        applied: Applied,
        forfeit: Option<(Seat, Forfeit)>,
        only: Option<SessionId>,
    ) {
        if only.is_none() {
            self.participants.set_prompts(applied.to_act, self.counters.actions());
        }
        for (viewer, update) in applied.into_updates(forfeit, &self.counters) {
            self.participants.publish(viewer, update, |seat| self.counters.prompt_id(seat), only);
        }
    }
}

//! The loop of a match: choose the next step, have the board apply it, write, publish.

use actix::{ActorFutureExt, Context, ContextFutureSpawner, WrapFuture};
use tokio::time::Instant;

use super::{Coordinator, Due, Phase};
use crate::journal::{Explanation, ForfeitRecord, Record};
use crate::model::{Forfeit, Game, Seat, Seats, Viewer};
use crate::runtime::board::{Applied, Apply, Change, Refused, Sight, Viewers};
use crate::runtime::{
    End, InvalidAction, OnIllegal, RejectReason, Rejected, SessionId, Subscription, ToPlayer,
    Update,
};

/// The step in flight.
pub enum Cause<G: Game> {
    Act(Seat, G::Action),
    Tick,
    Due(Due),
}

impl<G: Game> Coordinator<G> {
    /// Starts the next step if there is one, and otherwise waits for the next deadline.
    pub(super) fn advance(&mut self, context: &mut Context<Self>) {
        if self.is_stepping {
            return;
        }
        if matches!(self.phase, Phase::Seating { .. }) && self.table.is_full() {
            tracing::info!(parent: &self.span, actions = self.counters.actions(), "under way");
            self.phase = Phase::Playing;
            self.due.push_front(Due::Start);
        }
        self.table.set_timed(self.is_lockstep() && !self.is_paused);
        match self.next_step() {
            Some(cause) => self.send_to_board(cause, context),
            None => self.set_alarm(context),
        }
    }

    fn next_step(&mut self) -> Option<Cause<G>> {
        // A forfeit that comes before the start waits for it.
        if matches!(self.phase, Phase::Seating { .. }) {
            return None;
        }
        loop {
            if let Some(due) = self.due.pop_front() {
                if self.is_still_due(&due) {
                    return Some(Cause::Due(due));
                }
                continue;
            }
            if !matches!(self.phase, Phase::Playing) || self.rests_until.is_some() || self.is_paused
            {
                return None;
            }
            if G::TICK.is_some() {
                return self.next_of_tick();
            }
            let seat = self.table.next_answer(self.policy.order)?;
            match self.table[seat].take_answer()? {
                Ok(action) => return Some(Cause::Act(seat, action)),
                Err(invalid) => self.refuse(seat, self.counters.prompt_id(seat), invalid),
            }
        }
    }

    fn is_still_due(&mut self, due: &Due) -> bool {
        match (due, &self.phase) {
            (Due::Forfeit(record), Phase::Playing) => !self.counters.has_forfeited(record.seat),
            (Due::Show(_), Phase::Ended(report)) if matches!(report.end, End::Failed(_)) => {
                self.dismiss_all();
                false
            }
            (Due::Show(session), _) => self.table.find(*session).is_some(),
            (_, phase) => matches!(phase, Phase::Playing),
        }
    }

    fn send_to_board(&mut self, cause: Cause<G>, context: &mut Context<Self>) {
        let everyone = || self.table.viewers(Subscription::Prompts);
        let (change, viewers) = match &cause {
            Cause::Act(seat, action) if G::TICK.is_some() => {
                (Change::Input(*seat, action.clone()), Viewers::default())
            }
            Cause::Tick => (Change::Tick, self.table.viewers(Subscription::All)),
            Cause::Act(seat, action) => {
                (Change::Act(*seat, action.clone()), self.table.viewers(Subscription::All))
            }
            Cause::Due(Due::Forfeit(record)) => (Change::Retire(record.seat), everyone()),
            Cause::Due(Due::Start) => (Change::None, everyone()),
            Cause::Due(Due::Show(session)) => {
                let seat = self.table.find(*session).and_then(|(viewer, _)| viewer.seat());
                let seats = Seats::from_iter(seat);
                (Change::None, Viewers { seats, spectator: seat.is_none() })
            }
        };
        self.is_stepping = true;
        let applied = self.board.send(Apply { change, viewers }).into_actor(self);
        applied
            .map(|answer, this, context| {
                this.is_stepping = false;
                // The board's mailbox closes only when the whole arbiter stops.
                if let Ok(answer) = answer {
                    this.conclude(cause, answer);
                    this.advance(context);
                }
            })
            .wait(context);
    }

    fn conclude(&mut self, cause: Cause<G>, answer: Result<Applied<G>, Refused>) {
        match (cause, answer) {
            (_, Err(Refused::Panic(panic))) => self.fail(panic),
            (Cause::Act(seat, action), Err(Refused::Illegal(why))) => {
                let invalid = InvalidAction { text: action.to_string(), reason: why.to_string() };
                self.refuse(seat, self.counters.prompt_id(seat), invalid);
            }
            (Cause::Act(seat, _), Err(Refused::Spoiled(why))) => {
                let id = self.counters.prompt_id(seat);
                self.reject(
                    seat,
                    id,
                    RejectReason::Stale,
                    format!("another seat has forfeited: {why}"),
                );
                self.table[seat].close_prompt();
                self.due.extend(self.table[seat].player().map(|player| Due::Show(player.session)));
                self.table[seat].open_prompt(self.counters.actions());
            }
            (Cause::Act(seat, action), Ok(applied)) => {
                tracing::trace!(parent: &self.span, %seat, "acted");
                self.table[seat].close_prompt();
                self.counters.count_action(seat, &action);
                self.owner.iter().for_each(|owner| owner.action_counter.count());
                if G::TICK.is_some() {
                    self.write([Record::Act { seat, action }]);
                } else {
                    self.rests_until = self.policy.pace.map(|pace| Instant::now() + pace);
                    self.commit(Some(Record::Act { seat, action }), applied, None);
                }
            }
            (Cause::Tick, Ok(applied)) => self.conclude_tick(applied),
            (Cause::Due(Due::Forfeit(record)), Ok(applied)) => {
                let ForfeitRecord { seat, cause, .. } = *record;
                tracing::info!(parent: &self.span, %seat, ?cause, "forfeit");
                self.counters.count_forfeit(seat, cause);
                self.forfeits.push(ForfeitRecord::clone(&record));
                self.commit(Some(Record::Forfeit(record)), applied, Some((seat, cause)));
            }
            (Cause::Due(Due::Start), Ok(applied)) => {
                self.rest_until_next_tick();
                // A crash may have come between the deciding action and the `over` line.
                self.commit(None, Applied { ends_turn: true, ..applied }, None);
            }
            (Cause::Due(Due::Show(session)), Ok(applied)) => {
                self.publish(applied, self.deciding_forfeit, Some(session));
                self.dismiss_all();
            }
            (Cause::Tick | Cause::Due(_), Err(_)) => unreachable!("the board refuses only actions"),
        }
    }

    /// Runs the win check, writes the step, and only then lets anyone hear of it.
    pub(super) fn commit(
        &mut self,
        record: Option<Record<G::Action>>,
        applied: Applied<G>,
        forfeit: Option<(Seat, Forfeit)>,
    ) {
        let standings = applied.standings.as_ref().filter(|_| applied.ends_turn);
        let outcome = standings.map(|standings| self.counters.outcome(standings));
        let over = outcome.clone().map(|outcome| Record::Over { outcome: Some(outcome) });
        if (record.is_some() || over.is_some()) && !self.write(record.into_iter().chain(over)) {
            return;
        }
        if outcome.is_some() {
            (self.owing, self.deciding_forfeit) = (self.table.owing(), forfeit);
        }
        self.table.prompt(applied.to_act, self.counters.actions());
        self.publish(applied, forfeit, None);
        if let Some(outcome) = outcome {
            self.end(End::Decided(outcome));
        }
    }

    /// Sends each view to its viewers, or to `only` one of them.
    fn publish(
        &mut self,
        applied: Applied<G>,
        forfeit: Option<(Seat, Forfeit)>,
        only: Option<SessionId>,
    ) {
        let Applied { sights, is_public, to_act, .. } = applied;
        let is_wanted = |session| only.is_none_or(|only| only == session);
        let actions = self.counters.actions();
        for Sight { viewer, view, events } in sights {
            let update = Update {
                view,
                events,
                is_public,
                forfeit,
                to_act,
                actions,
                accepted: 0,
                prompt: None,
            };
            let Viewer::Seat(seat) = viewer else {
                let spectators = self.table.spectators.iter().filter(|s| is_wanted(s.session));
                spectators.for_each(|spectator| spectator.tell(ToPlayer::Update(update.clone())));
                continue;
            };
            let (accepted, chair) = (self.counters.accepted(seat), &mut self.table[seat]);
            if chair.player().is_some_and(|player| is_wanted(player.session)) {
                let prompt = chair.take_unsent_prompt(self.counters.prompt_id(seat));
                chair.tell(ToPlayer::Update(Update { accepted, prompt, ..update }));
            }
        }
    }

    pub(super) fn refuse(
        &mut self,
        seat: Seat,
        id: u64,
        InvalidAction { text, reason }: InvalidAction,
    ) {
        match self.table[seat].on_illegal {
            OnIllegal::Reject => self.reject(seat, id, RejectReason::Illegal, reason),
            OnIllegal::Forfeit => {
                let explanation = Explanation {
                    received: Some(text),
                    reason: Some(reason),
                    ..Explanation::default()
                };
                self.forfeit(ForfeitRecord { seat, cause: Forfeit::Illegal, explanation });
            }
        }
    }

    fn reject(&self, seat: Seat, id: u64, refusal: RejectReason, message: String) {
        self.table[seat].tell(ToPlayer::Rejected(Rejected { id, refusal, message }));
    }
}

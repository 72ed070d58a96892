//! Real time: inputs wait for a tick, which a timer fires, or in lockstep the last answer.

use tokio::time::Instant;

use super::Coordinator;
use super::stepping::Cause;
use crate::model::{Game, Seat};
use crate::runtime::board::Applied;
use crate::runtime::{InvalidAction, Lockstep, Order, Subscription, ToPlayer};

/// Ticks in which nothing is told are written this many at a time, which is all that a crash loses.
const TICKS_PER_LINE: u32 = 10;

impl<G: Game> Coordinator<G> {
    /// Whether the match waits for answers, as a turn-based one always does.
    pub(super) fn is_lockstep(&self) -> bool {
        G::TICK.is_none()
            || match self.policy.lockstep {
                Lockstep::Never => false,
                Lockstep::Unwatched => self.table.spectators.is_empty(),
                Lockstep::Always => true,
            }
    }

    /// Keeps a seat's action for the next tick, in place of any earlier one.
    pub(super) fn take_input(
        &mut self,
        seat: Seat,
        id: u64,
        action: Result<G::Action, InvalidAction>,
    ) {
        if let Err(invalid) = action {
            return self.refuse(seat, id, invalid);
        }
        let chair = &mut self.table[seat];
        if chair.has_answer() {
            self.counters.count_unwritten(seat);
        }
        chair.answer(action);
        if chair.player().is_some_and(|player| player.subscription == Subscription::All) {
            chair.tell(ToPlayer::InputAccepted);
        }
    }

    /// Once a tick may fire: each change of input in turn, and then the tick.
    pub(super) fn next_of_tick(&mut self) -> Option<Cause<G>> {
        let mut playing = self.table.seats().filter(|&seat| !self.counters.has_forfeited(seat));
        if playing.any(|seat| self.table[seat].is_unready())
            || (self.is_lockstep() && !self.table.owing().is_empty())
        {
            return None;
        }
        while let Some(seat) = self.table.next_answer(Order::Arrival) {
            let action = self.table[seat].take_answer()?.ok()?;
            if self.counters.input(seat) != Some(&action) {
                return Some(Cause::Act(seat, action));
            }
            self.table[seat].close_prompt();
            self.counters.count_unwritten(seat);
        }
        Some(Cause::Tick)
    }

    pub(super) fn conclude_tick(&mut self, applied: Applied<G>) {
        self.counters.count_tick();
        self.unwritten_ticks += 1;
        let is_worth_a_line = applied.has_events || self.unwritten_ticks >= TICKS_PER_LINE;
        if !is_worth_a_line || self.write([]) {
            self.rest_until_next_tick();
            self.commit(None, applied, None);
        }
    }

    /// Ticks keep to their beat. After a stall the beat starts afresh, so none are made up for.
    pub(super) fn rest_until_next_tick(&mut self) {
        let period = if self.is_lockstep() { G::TICK.and(self.policy.pace) } else { G::TICK };
        self.rests_until = period.map(|period| {
            let (now, on_the_beat) = (Instant::now(), self.beat + period);
            self.beat = if on_the_beat > now { on_the_beat } else { now + period };
            self.beat
        });
    }
}

//! All that happens because time has passed, on one timer.

use std::time::Duration;

use actix::Context;
use tokio::time::Instant;

use super::{Coordinator, Phase};
use crate::model::{Game, Seat};
use crate::runtime::End;

/// A timer this late means that the host itself was stopped, as by Ctrl-Z. Answers may then be
/// waiting unread, so nobody forfeits for a moment.
const STALL: Duration = Duration::from_millis(100);
const CATCHING_UP: Duration = Duration::from_secs(1);

impl<G: Game> Coordinator<G> {
    pub(super) fn set_alarm(&mut self, context: &mut Context<Self>) {
        let deadline = match self.phase {
            Phase::Seating { expires } => expires,
            Phase::Playing => {
                self.next_to_lapse().map(|(at, _)| at).into_iter().chain(self.rests_until).min()
            }
            Phase::Ended(_) => None,
        };
        if let Some(deadline) = deadline {
            self.timer.ring_by(deadline, context, Self::wake);
        }
    }

    /// The seat that is the first to forfeit if nothing happens, and when.
    fn next_to_lapse(&self) -> Option<(Instant, Seat)> {
        let playing = self.table.seats().filter(|&seat| !self.counters.has_forfeited(seat));
        playing
            .filter_map(|seat| Some((self.table[seat].deadline()?.0, seat)))
            .min()
            .map(|(at, seat)| (self.lenient_until.map_or(at, |until| until.max(at)), seat))
    }

    fn wake(&mut self, context: &mut Context<Self>) {
        let now = Instant::now();
        if self.timer.clear(now) > STALL {
            self.lenient_until = Some(now + CATCHING_UP);
        }
        self.rests_until.take_if(|until| *until <= now);
        match self.phase {
            Phase::Seating { expires: Some(expires) } if expires <= now => self.end(End::Expired),
            // A step in flight may be the very answer that a clock waits for.
            Phase::Playing if !self.is_stepping => {
                if let Some(lapse) = self
                    .next_to_lapse()
                    .filter(|&(at, _)| at <= now)
                    .and_then(|(_, seat)| self.table[seat].lapse(now))
                {
                    self.forfeit(lapse);
                }
            }
            _ => {}
        }
        self.advance(context);
    }
}

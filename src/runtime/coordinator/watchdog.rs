use std::time::Duration;

use tokio::time::Instant;

use super::participants::Participants;
use crate::journal::ForfeitRecord;
use crate::model::{Seat, Seats};

/// A timer this late means that the host itself was stopped, as by Ctrl-Z. Answers may then be
/// waiting unread, so nobody forfeits for [`GRACE`]. A deadline is extended only once, so steady lag
/// cannot put it off for ever.
const STALL: Duration = Duration::from_millis(100);
const GRACE: Duration = Duration::from_secs(1);

/// Finds the seats that run out of time or stay disconnected.
#[derive(Default)]
pub struct Watchdog {
    grace_until: Option<Instant>,
}

impl Watchdog {
    pub fn on_timer(
        &mut self,
        now: Instant,
        lateness: Duration,
        participants: &Participants,
        playing: Seats,
    ) {
        let first = Self::first_deadline(participants, playing).map(|(at, _)| at);
        if lateness > STALL && self.grace_until < first {
            self.grace_until = Some(now + GRACE);
        }
    }

    /// When the first of the `playing` seats forfeits if nothing happens, and which one.
    pub fn next(&self, participants: &Participants, playing: Seats) -> Option<(Instant, Seat)> {
        let (at, seat) = Self::first_deadline(participants, playing)?;
        Some((self.grace_until.map_or(at, |end| end.max(at)), seat))
    }

    fn first_deadline(participants: &Participants, playing: Seats) -> Option<(Instant, Seat)> {
        playing.iter().filter_map(|seat| Some((participants[seat].deadline()?.0, seat))).min()
    }

    pub fn overdue(
        &self,
        participants: &Participants,
        playing: Seats,
        now: Instant,
    ) -> Option<ForfeitRecord> {
        let (_, seat) = self.next(participants, playing).filter(|&(at, _)| at <= now)?;
        participants[seat].overdue(now)
    }
}

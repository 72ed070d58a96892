use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::model::Seats;
use crate::runtime::ToPlayer;

/// A screen that is further behind than this catches up at once.
const MAX_MESSAGES: usize = 64;

/// Delays the actions of other players, so that a person can follow them one by one.
pub struct Backlog {
    /// Each with the time of its arrival.
    messages: VecDeque<(Instant, ToPlayer)>,
    pace: Duration,
    /// The seats of the people at this terminal, whose actions show at once.
    local_seats: Seats,
    /// When the last update was released, and who was then to act.
    latest: Option<(Instant, Seats)>,
    is_skipping: bool,
}

impl Backlog {
    pub fn new(pace: Duration, local_seats: Seats) -> Self {
        Self { messages: VecDeque::new(), pace, local_seats, latest: None, is_skipping: false }
    }

    pub fn push(&mut self, message: ToPlayer, now: Instant) {
        self.messages.push_back((now, message));
    }

    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Releases all that is queued now, with no delay.
    pub fn skip(&mut self) {
        self.is_skipping = !self.is_empty();
    }

    /// When the next message is due, if there is one.
    pub fn deadline(&self) -> Option<Instant> {
        self.held_until().or(self.messages.front().map(|(arrived, _)| *arrived))
    }

    /// None if the next message need not wait.
    fn held_until(&self) -> Option<Instant> {
        let (shown, to_act) = self.latest?;
        let is_local = to_act.iter().any(|seat| self.local_seats.contains(seat));
        let is_update = matches!(self.messages.front()?, (_, ToPlayer::Update(_)));
        let is_behind = self.is_skipping || self.messages.len() > MAX_MESSAGES;
        (is_update && !is_local && !is_behind).then(|| shown + self.pace)
    }

    /// The next message that is due, and how long it has waited.
    pub fn pop(&mut self, now: Instant) -> Option<(ToPlayer, Duration)> {
        if self.held_until().is_some_and(|time| time > now) {
            return None;
        }
        let (arrived, message) = self.messages.pop_front()?;
        if let ToPlayer::Update(update) = &message {
            self.latest = Some((now, update.to_act));
        }
        self.is_skipping &= !self.is_empty();
        Some((message, now - arrived))
    }
}

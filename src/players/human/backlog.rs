use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::model::{Game, Seats};
use crate::runtime::ToPlayer;

/// A screen that is further behind than this catches up at once.
const MOST_MESSAGES: usize = 64;

/// Holds back the actions of players elsewhere, so that a person can follow them one by one.
pub struct Backlog<G: Game> {
    /// Each with the time of its arrival.
    messages: VecDeque<(Instant, ToPlayer<G>)>,
    pace: Duration,
    /// The seats of the people at this terminal, whose actions show at once.
    locals: Seats,
    /// When the last update was let out, and who was then to act.
    latest: Option<(Instant, Seats)>,
    is_hurried: bool,
}

impl<G: Game> Backlog<G> {
    pub fn new(pace: Duration, locals: Seats) -> Self {
        Self { messages: VecDeque::new(), pace, locals, latest: None, is_hurried: false }
    }

    pub fn push(&mut self, message: ToPlayer<G>, now: Instant) {
        self.messages.push_back((now, message));
    }

    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Lets out all that is held now without a pause.
    pub fn hurry(&mut self) {
        self.is_hurried = !self.is_empty();
    }

    /// When the next message may go out, if it must wait.
    pub fn held_until(&self) -> Option<Instant> {
        let (shown, to_act) = self.latest?;
        let is_local = to_act.iter().any(|seat| self.locals.contains(seat));
        let is_update = matches!(self.messages.front()?, (_, ToPlayer::Update(_)));
        let is_behind = self.is_hurried || self.messages.len() > MOST_MESSAGES;
        (is_update && !is_local && !is_behind).then(|| shown + self.pace)
    }

    /// The next message that is due, and how long it has waited.
    pub fn pop(&mut self, now: Instant) -> Option<(ToPlayer<G>, Duration)> {
        if self.held_until().is_some_and(|time| time > now) {
            return None;
        }
        let (arrived, message) = self.messages.pop_front()?;
        if let ToPlayer::Update(update) = &message {
            self.latest = Some((now, update.to_act));
        }
        self.is_hurried &= !self.is_empty();
        Some((message, now - arrived))
    }
}

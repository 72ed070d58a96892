use std::time::Duration;

use tokio::time::Instant;

use super::clock::Clock;
use crate::erased::AnyAction;
use crate::runtime::InvalidAction;

pub type Answer = Result<AnyAction, InvalidAction>;

/// A prompt whose answer has not been applied yet.
pub struct OpenPrompt {
    /// How many actions the match had when it opened.
    pub opened_at: u64,
    /// Whether the seat's current player has been sent it.
    pub is_sent: bool,
    /// Whether the player cannot start on it yet.
    pub is_held: bool,
    pub clock: Clock,
    /// It waits here until it is the seat's turn to be applied.
    pub answer: Option<Answer>,
}

impl OpenPrompt {
    pub fn new(opened_at: u64, limit: Option<Duration>) -> Self {
        let clock = Clock::new(limit);
        Self { opened_at, is_sent: false, is_held: false, clock, answer: None }
    }

    /// The clock runs only while the seat `is_timed`, and its player is working on an answer.
    pub fn update_clock(&mut self, is_timed: bool) {
        self.clock.set_running(is_timed && !self.is_held && self.answer.is_none(), Instant::now);
    }
}

use std::time::{Duration, Instant};

use crate::erased::AnyAction;
use crate::runtime::Request;
use crate::tui::people::Person;

/// A player's input in a real-time game. It is sent when it changes. A match in lockstep waits for
/// an answer to every tick, so after a tick's time with no update the same input is sent again.
#[derive(Default)]
pub struct HeldInput {
    sent: Option<AnyAction>,
    resend_at: Option<Instant>,
}

impl HeldInput {
    pub fn set(&mut self, input: AnyAction, person: &Person) {
        if let Some(prompt) = person.prompt().filter(|_| self.sent.as_ref() != Some(&input)) {
            person.send(Request::Act { id: prompt.id, action: Ok(input.clone()) });
            self.sent = Some(input);
        }
    }

    /// `input` is the player's after an update, unless they have none to give.
    pub fn on_update(&mut self, input: Option<AnyAction>, tick: Duration, person: &Person) {
        self.resend_at = input.is_some().then(|| Instant::now() + tick);
        if let Some(input) = input {
            self.set(input, person);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.resend_at
    }

    pub fn resend_if_due(&mut self, now: Instant, person: &Person) {
        if self.resend_at.take_if(|at| *at <= now).is_some()
            && let Some(input) = self.sent.take()
        {
            self.set(input, person);
        }
    }
}

use std::fmt::Write;

use crate::erased::{AnyAction, Observation};
use crate::model::excerpt;
use crate::runtime::{InvalidAction, Update};

/// So that five rejections fit in what one action keeps.
const ACTION_CHARS: usize = 80;
const REASON_CHARS: usize = 200;
const NOTE_CHARS: usize = 400;

/// Rejects a program's first illegal actions for a prompt. It judges by the seat's view, so the
/// coordinator hears only the last try, whether it is local or remote.
pub struct Retries {
    allowed: u8,
    is_real_time: bool,
    view: Option<Observation>,
    /// The id of the open prompt.
    prompt: Option<u64>,
    /// A line for each action that was rejected since the last one that was passed on.
    rejected: Vec<String>,
}

impl Retries {
    pub fn new(allowed: u8, is_real_time: bool) -> Self {
        Self { allowed, is_real_time, view: None, prompt: None, rejected: Vec::new() }
    }

    pub fn on_update(&mut self, update: &Update) {
        if self.allowed > 0 {
            self.view = Some(update.observation.clone());
            self.prompt = update.prompt.map(|prompt| prompt.id).or(self.prompt);
        }
    }

    /// Whether an `act` with this id answers the open prompt.
    pub fn is_answer(&self, id: u64) -> bool {
        self.prompt.is_some_and(|open| open == id || self.is_real_time)
    }

    /// Why the answer is rejected, if it is illegal and a retry is left.
    pub fn reject(
        &mut self,
        action: &Result<AnyAction, InvalidAction>,
        note: Option<&str>,
    ) -> Option<String> {
        let view = self.view.as_ref().filter(|_| self.rejected.len() < self.allowed.into())?;
        let (text, reason) = match action {
            Ok(action) => {
                let why = view.check(action).err()?;
                (action.to_string(), why.to_string())
            }
            Err(InvalidAction { text, reason }) => (text.clone(), reason.clone()),
        };
        let mut line =
            format!("`{}`: {}", excerpt(&text, ACTION_CHARS), excerpt(&reason, REASON_CHARS));
        if let Some(note) = note {
            let words: Vec<_> = note.split_whitespace().collect();
            write!(line, " (note: {})", excerpt(&words.join(" "), NOTE_CHARS)).ok();
        }
        self.rejected.push(line);
        Some(reason)
    }

    /// The rejections so far.
    pub fn rejected(&self) -> Option<String> {
        (!self.rejected.is_empty()).then(|| self.rejected.join("\n"))
    }

    /// An answer is passed on, so the count starts again.
    pub fn on_answer(&mut self) {
        self.rejected.clear();
        self.prompt = self.prompt.filter(|_| self.is_real_time);
    }
}

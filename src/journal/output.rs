//! What an agent says about an action, for its author.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::model::{Names, OutputLevel, Seat};

/// What comes with one action. It is raw text from an agent, so sanitize it before printing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AgentOutput {
    pub note: Option<String>,
    /// A line for each illegal action that a program tried first.
    pub rejected: Option<String>,
    /// A program's standard error since its previous action.
    pub stderr: Option<String>,
}

/// How a seat came to one action.
#[derive(Clone, Debug)]
pub struct ActionDetails {
    pub seat: Seat,
    /// None if no clock ran.
    pub ms: Option<u64>,
    pub output: AgentOutput,
}

const CUT_END: &str = " [the rest is cut]";

impl AgentOutput {
    /// For each of its parts.
    pub const MAX_BYTES: usize = 4 << 10;
    /// It stands before what is left of a longer text.
    pub const CUT_START: &str = "[the start is cut] ";

    /// None for a blank note.
    pub fn of_note(note: Option<String>) -> Option<Box<Self>> {
        let note = note.filter(|note| !note.trim().is_empty())?;
        Some(Box::new(Self { note: Some(keep_start(note, Self::MAX_BYTES)), ..Self::default() }))
    }

    pub fn is_empty(&self) -> bool {
        self.note.is_none() && self.rejected.is_none() && self.stderr.is_none()
    }

    /// Adds `text` below the standard error so far, and keeps the end.
    pub fn add_stderr(&mut self, text: Option<String>) {
        add_lines(&mut self.stderr, text);
    }

    pub fn add_rejected(&mut self, text: Option<String>) {
        add_lines(&mut self.rejected, text);
    }

    pub fn limit_to(&mut self, level: OutputLevel) {
        match level {
            OutputLevel::None => *self = Self::default(),
            OutputLevel::Notes => (self.rejected, self.stderr) = (None, None),
            OutputLevel::All => {}
        }
    }
}

fn add_lines(kept: &mut Option<String>, text: Option<String>) {
    let Some(text) = text else { return };
    let joined = match kept.take() {
        Some(earlier) => earlier + "\n" + &text,
        None => text,
    };
    *kept = Some(keep_end(joined, AgentOutput::MAX_BYTES));
}

/// At most `max_bytes`, with the words that say that it was cut.
pub(super) fn keep_start(mut text: String, max_bytes: usize) -> String {
    if text.len() > max_bytes {
        text.truncate(text.floor_char_boundary(max_bytes - CUT_END.len()));
        text.push_str(CUT_END);
    }
    text
}

pub(super) fn keep_end(mut text: String, max_bytes: usize) -> String {
    if text.len() > max_bytes {
        let start =
            text.ceil_char_boundary(text.len() - (max_bytes - AgentOutput::CUT_START.len()));
        text.replace_range(..start, AgentOutput::CUT_START);
    }
    text
}

impl ActionDetails {
    /// Indented lines: who took how long and its note, then its other output.
    pub fn describe(&self, names: &Names) -> impl Display {
        let AgentOutput { note, rejected, stderr } = &self.output;
        let name = names.of(self.seat);
        fmt::from_fn(move |f| {
            write!(f, "  {name}")?;
            match self.ms {
                Some(ms @ ..1000) => write!(f, " ({ms} ms)")?,
                Some(ms) => write!(f, " ({:.1} s)", Duration::from_millis(ms).as_secs_f64())?,
                None => {}
            }
            let parts = [(": ", note), ("\n    rejected: ", rejected), ("\n    stderr: ", stderr)];
            for (label, text) in parts {
                if let Some(text) = text {
                    let lines: Vec<_> = text.trim_end().lines().collect();
                    write!(f, "{label}{}", lines.join("\n      ").replace('\t', "    "))?;
                }
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_falls_between_characters_and_is_made_once() {
        for cut in [keep_start, keep_end] {
            for max_bytes in 30..34 {
                let text = cut("語".repeat(20), max_bytes);
                assert!(text.len() <= max_bytes && text.contains("is cut]"), "{text}");
                assert_eq!(cut(text.clone(), max_bytes), text);
            }
        }
    }
}

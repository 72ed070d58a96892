use serde::Serialize;

use crate::engine::ReplayStep;
use crate::journal::{ActionDetails, AgentOutput, ParsedJournal};
use crate::model::{OutputLevel, Seat, Seats};
use crate::runtime::Command;

/// The pages' `ActionDetails`.
#[derive(Serialize)]
struct Entry {
    step: usize,
    seat: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<String>,
}

/// Collects the times and output of a replay's actions. Only what its level shows gets in.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Details {
    entries: Vec<Entry>,
    #[serde(skip)]
    level: OutputLevel,
    #[serde(skip)]
    seats: Seats,
}

impl Details {
    pub fn new(journal: &ParsedJournal, level: OutputLevel) -> Self {
        Self { entries: Vec::new(), level, seats: journal.detailed_seats(level) }
    }

    pub fn add(&mut self, index: usize, step: &ReplayStep) {
        for details in step.details.iter().filter(|it| self.seats.contains(it.seat)) {
            let ActionDetails { seat, ms, mut output } = details.clone();
            output.limit_to(self.level);
            let AgentOutput { note, rejected, stderr } = output;
            self.entries.push(Entry {
                step: index,
                seat,
                ms,
                note,
                rejected,
                stderr,
                forfeit: None,
            });
        }
        if let Command::Forfeit(record) = &step.command {
            let mut explanation = record.explanation.clone();
            explanation.limit_to(self.level);
            let ms = explanation.took.take().map(|took| took.as_millis() as u64);
            let (note, rejected, stderr) =
                (explanation.note.take(), explanation.rejected.take(), explanation.stderr.take());
            let lines = explanation.to_string().replace("\n  ", "\n");
            let forfeit = Some(lines.trim().to_owned()).filter(|text| !text.is_empty());
            if forfeit.is_some() || self.seats.contains(record.seat) {
                let seat = record.seat;
                self.entries.push(Entry { step: index, seat, ms, note, rejected, stderr, forfeit });
            }
        }
    }
}

use super::output::{AgentOutput, keep_end, keep_start};
use super::{ParsedJournal, Record};
use crate::model::Seat;

/// After this much, each text is cut to [`SHORT_BYTES`], so that late actions still get theirs.
const SHORTEN_AFTER: usize = 512 << 10;
const SHORT_BYTES: usize = 200;
const MAX_BYTES: usize = 768 << 10;
/// About what a line takes besides its text.
const LINE_BYTES: usize = 50;
const LAST_LINE: &str = "\n[the limit for one match is reached, so the rest is cut]";

/// Bounds what one journal keeps of agents' output. Each part of each seat's output is counted by
/// itself, so that a flood of standard error costs no note.
#[derive(Debug, Default)]
pub struct OutputBudget(Vec<[usize; 3]>);

impl OutputBudget {
    /// What is left after the lines of `journal`.
    pub fn after(journal: &ParsedJournal) -> Self {
        let mut budget = Self::default();
        for details in journal.records.iter().filter_map(|(_, record)| Record::details(record)) {
            let AgentOutput { note, rejected, stderr } = details.output;
            for (spent, text) in budget.of(details.seat).iter_mut().zip([note, rejected, stderr]) {
                *spent += text.as_deref().map_or(0, cost);
            }
        }
        budget
    }

    /// The part of `output` that may be written.
    pub fn spend(&mut self, seat: Seat, output: AgentOutput) -> AgentOutput {
        let [note, rejected, stderr] = self.of(seat);
        AgentOutput {
            note: output.note.and_then(|text| spend(note, text, keep_start)),
            rejected: output.rejected.and_then(|text| spend(rejected, text, keep_start)),
            stderr: output.stderr.and_then(|text| spend(stderr, text, keep_end)),
        }
    }

    fn of(&mut self, seat: Seat) -> &mut [usize; 3] {
        self.0.resize(self.0.len().max(seat.index() + 1), [0; 3]);
        &mut self.0[seat.index()]
    }
}

fn spend(spent: &mut usize, text: String, cut: fn(String, usize) -> String) -> Option<String> {
    let text = match *spent {
        ..SHORTEN_AFTER => text,
        SHORTEN_AFTER..MAX_BYTES => cut(text, SHORT_BYTES),
        MAX_BYTES.. => return None,
    };
    *spent += cost(&text);
    Some(if *spent < MAX_BYTES { text } else { text + LAST_LINE })
}

/// About its size in the file, where JSON escapes it.
fn cost(text: &str) -> usize {
    let size = |byte| match byte {
        b'\n' | b'\r' | b'\t' | b'"' | b'\\' => 2,
        ..b' ' => 6,
        _ => 1,
    };
    LINE_BYTES + text.bytes().map(size).sum::<usize>()
}

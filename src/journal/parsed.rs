use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::lines::Lines;
use super::{FORMAT, Header, Hosting, JournalError, Record, SeatRecord};
use crate::model::{Names, OutputLevel, Seat, Seats};

/// A well-formed journal. Its actions have not been checked against the game's rules yet.
#[derive(Debug)]
pub struct ParsedJournal {
    pub path: PathBuf,
    pub header: Header,
    /// Every line after the header, with its number.
    pub records: Vec<(usize, Record)>,
    /// The number of a last line that has no newline, and is left out.
    pub incomplete_line: Option<usize>,
    /// The length of the file, not counting an incomplete last line.
    pub(super) complete_bytes: u64,
}

impl ParsedJournal {
    pub fn read(path: &Path) -> Result<Self, JournalError> {
        Self::parse(path, File::open(path).map_err(JournalError::reading(path))?)
    }

    pub(super) fn parse(path: &Path, source: impl Read) -> Result<Self, JournalError> {
        let mut lines = Lines::new(path, source);
        let header = read_header(&mut lines)?;
        let mut contents = Self {
            path: path.into(),
            header,
            records: Vec::new(),
            incomplete_line: None,
            complete_bytes: 0,
        };
        while let Some(line) = lines.next()? {
            let record = contents.parse_record(line).map_err(|problem| lines.damage(problem))?;
            contents.records.push((lines.number, record));
        }
        Ok(Self {
            incomplete_line: lines.incomplete_line(),
            complete_bytes: lines.complete_bytes,
            ..contents
        })
    }

    fn parse_record(&self, line: &[u8]) -> Result<Record, String> {
        let record = serde_json::from_slice(line).map_err(without_position)?;
        let seat = match &record {
            _ if self.is_finished() => return Err("a line follows the end of the match".into()),
            Record::Header(_) => return Err("duplicate header".into()),
            Record::Host(_) | Record::Ticks { .. } | Record::Over { .. } => return Ok(record),
            Record::Seat(record) => record.seat,
            Record::Act { seat, .. }
            | Record::Output { seat, .. }
            | Record::Hint { seat }
            | Record::Elapsed { seat, .. } => *seat,
            Record::Forfeit(record) => record.seat,
        };
        if seat.index() < self.header.seats {
            Ok(record)
        } else {
            Err(format!("seat {seat} does not exist"))
        }
    }

    pub fn damage(&self, line: usize, problem: impl Display) -> JournalError {
        JournalError::Damaged { path: self.path.clone(), line, problem: problem.to_string() }
    }

    pub fn action_count(&self) -> usize {
        self.records.iter().filter(|(_, record)| matches!(record, Record::Act { .. })).count()
    }

    /// The seats whose actions a replay gives details of: programs, and any other that wrote
    /// something which `level` shows.
    pub fn detailed_seats(&self, level: OutputLevel) -> Seats {
        let seat_of = |(_, record): &(usize, Record)| match record {
            Record::Seat(record) => record.folder.is_some().then_some(record.seat),
            Record::Forfeit(record) => {
                let is_shown = level != OutputLevel::None && record.explanation.note.is_some();
                is_shown.then_some(record.seat)
            }
            _ => {
                let mut details = record.details()?;
                details.output.limit_to(level);
                (!details.output.is_empty()).then_some(details.seat)
            }
        };
        self.records.iter().filter_map(seat_of).collect()
    }

    /// Forgets the output of agents that `level` does not show.
    pub fn limit_output(&mut self, level: OutputLevel) {
        for (_, record) in &mut self.records {
            record.limit_to(level);
        }
    }

    /// Forgets the output of every seat that a remote player has ever had.
    #[cfg(feature = "web")]
    pub fn forget_remote_output(&mut self) {
        let remote_seat = |(_, record): &(usize, Record)| match record {
            Record::Seat(record) if record.player == SeatRecord::REMOTE => Some(record.seat),
            _ => None,
        };
        let remote: Seats = self.records.iter().filter_map(remote_seat).collect();
        for (_, record) in &mut self.records {
            let seat = match record {
                Record::Act { seat, .. } | Record::Output { seat, .. } => *seat,
                Record::Forfeit(forfeit) => forfeit.seat,
                _ => continue,
            };
            if remote.contains(seat) {
                record.limit_to(OutputLevel::None);
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.records.last(), Some((_, Record::Over { .. })))
    }

    /// How the match was last hosted.
    pub fn hosting(&self) -> &Hosting {
        let moved = self.records.iter().rev().find_map(|(_, record)| match record {
            Record::Host(hosting) => Some(hosting),
            _ => None,
        });
        moved.unwrap_or(&self.header.host)
    }

    pub fn names(&self) -> Result<Names, JournalError> {
        Ok(self.seats()?.iter().map(|(_, record)| record.filled_name().cloned()).collect())
    }

    /// The latest record of each seat, with its line.
    pub fn seats(&self) -> Result<Vec<(usize, &SeatRecord)>, JournalError> {
        let latest = |seat| {
            let found = self.records.iter().rev().find_map(|(line, record)| match record {
                Record::Seat(record) if record.seat == seat => Some((*line, &**record)),
                _ => None,
            });
            found.ok_or_else(|| self.damage(1, format!("seat {seat} has no `seat` line")))
        };
        Seat::all(self.header.seats).map(latest).collect()
    }
}

pub(super) fn read_header(lines: &mut Lines<'_, impl Read>) -> Result<Header, JournalError> {
    let path = lines.path;
    let not_a_journal = |problem: &str| JournalError::NotAJournal {
        path: path.into(),
        problem: problem.to_owned(),
    };
    let line = lines.next()?.ok_or_else(|| not_a_journal("it has no complete line"))?;
    let line = str::from_utf8(line).map_err(|_| not_a_journal("it is not UTF-8 text"))?;
    let fields = serde_json::from_str::<Value>(line)
        .ok()
        .filter(|fields| fields["type"] == "header")
        .ok_or_else(|| not_a_journal("line 1 is not a header"))?;
    if let Some(format) = fields["format"].as_u64().filter(|&format| format != u64::from(FORMAT)) {
        return Err(JournalError::Format { path: path.into(), format });
    }
    let header: Header = serde_json::from_value(fields).map_err(|e| lines.damage(e.to_string()))?;
    if header.seats > Seat::LIMIT {
        return Err(lines.damage(format!("too many seats: {}", header.seats)));
    }
    Ok(header)
}

/// Each line is parsed alone, so the parser's own line number would mislead.
fn without_position(error: serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem).to_owned()
}

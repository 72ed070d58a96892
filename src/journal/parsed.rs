use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{FORMAT, Header, Hosting, JournalError, Record, SeatRecord};
use crate::model::{Names, Seat};

/// Far longer than any valid record. A longer line is treated as corrupt and is not read into
/// memory.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// A well-formed journal. Its actions have not been checked against the game's rules yet.
#[derive(Debug)]
pub struct ParsedJournal {
    pub path: PathBuf,
    pub header: Header,
    /// Every line after the header, with its number.
    pub records: Vec<(usize, Record)>,
    /// The length of the file, not counting an incomplete last line.
    pub(super) complete_bytes: u64,
}

impl ParsedJournal {
    pub fn read(path: &Path) -> Result<Self, JournalError> {
        Self::parse(path, File::open(path).map_err(JournalError::reading(path))?)
    }

    pub(super) fn parse(path: &Path, source: impl Read) -> Result<Self, JournalError> {
        let mut lines = Lines::new(path, source);
        let header = parse_header(path, lines.next()?)?;
        let mut contents =
            Self { path: path.into(), header, records: Vec::new(), complete_bytes: 0 };
        while let Some(line) = lines.next()? {
            if !line.trim_ascii().is_empty() {
                let record = contents.parse_record(&line);
                let record = record.map_err(|problem| contents.damage(lines.number, problem))?;
                contents.records.push((lines.number, record));
            }
        }
        Ok(Self { complete_bytes: lines.complete_bytes, ..contents })
    }

    fn parse_record(&self, line: &[u8]) -> Result<Record, String> {
        let record = serde_json::from_slice(line).map_err(without_position)?;
        let seat = match &record {
            _ if self.is_finished() => return Err("a line follows the end of the match".into()),
            Record::Header(_) => return Err("duplicate header".into()),
            Record::Host(_) | Record::Ticks { .. } | Record::Over { .. } => return Ok(record),
            Record::Seat(record) => record.seat,
            Record::Act { seat, .. } => *seat,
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

pub(super) fn read_header(path: &Path, source: impl Read) -> Result<Header, JournalError> {
    parse_header(path, Lines::new(path, source).next()?)
}

fn parse_header(path: &Path, line: Option<Vec<u8>>) -> Result<Header, JournalError> {
    let not_a_journal = |problem: &str| JournalError::NotAJournal {
        path: path.into(),
        problem: problem.to_owned(),
    };
    let damaged = |problem| JournalError::Damaged { path: path.into(), line: 1, problem };
    let line = line.ok_or_else(|| not_a_journal("it has no complete line"))?;
    let fields = serde_json::from_slice::<Value>(&line)
        .ok()
        .filter(|fields| fields["type"] == "header")
        .ok_or_else(|| not_a_journal("line 1 is not a header"))?;
    if let Some(format) = fields["format"].as_u64().filter(|&format| format != u64::from(FORMAT)) {
        return Err(JournalError::Format { path: path.into(), format });
    }
    let header: Header = serde_json::from_value(fields).map_err(|e| damaged(e.to_string()))?;
    if header.seats > Seat::LIMIT {
        return Err(damaged(format!("too many seats: {}", header.seats)));
    }
    Ok(header)
}

/// Each line is parsed alone, so the parser's own line number would mislead.
fn without_position(error: serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem).to_owned()
}

struct Lines<'a, R> {
    path: &'a Path,
    source: BufReader<R>,
    number: usize,
    complete_bytes: u64,
}

impl<'a, R: Read> Lines<'a, R> {
    fn new(path: &'a Path, source: R) -> Self {
        Self { path, source: BufReader::new(source), number: 0, complete_bytes: 0 }
    }

    /// The next complete line. A last line with no newline was cut short by a crash, and is
    /// skipped.
    fn next(&mut self) -> Result<Option<Vec<u8>>, JournalError> {
        let mut line = Vec::new();
        let read = (&mut self.source).take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        let length = read.map_err(JournalError::reading(self.path))? as u64;
        self.number += 1;
        if line.ends_with(b"\n") {
            self.complete_bytes += length;
            Ok(Some(line))
        } else if length == MAX_LINE_BYTES {
            let problem = "the line is over 4 MiB".into();
            Err(JournalError::Damaged { path: self.path.into(), line: self.number, problem })
        } else {
            Ok(None)
        }
    }
}

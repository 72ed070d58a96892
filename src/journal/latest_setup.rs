use std::fs::File;
use std::path::Path;

use super::lines::Lines;
use super::parsed::read_header;
use super::{Hosting, JournalError, Record, SeatRecord};
use crate::model::Names;

/// How the lines of moves begin as a host writes them. They are nearly all of a journal.
const MOVES: [&[u8]; 2] = [br#"{"type":"act""#, br#"{"type":"ticks""#];

/// How a match was last hosted, and who has its seats. Reading it parses no move, and leaves damage
/// after the header for [`ParsedJournal`](super::ParsedJournal) to report.
#[derive(Debug)]
pub struct LatestSetup {
    pub hosting: Hosting,
    /// None for a seat whose line is missing or damaged.
    pub seats: Vec<Option<SeatRecord>>,
}

impl LatestSetup {
    pub fn read(path: &Path) -> Result<Self, JournalError> {
        let mut lines = Lines::new(path, File::open(path).map_err(JournalError::reading(path))?);
        let header = read_header(&mut lines)?;
        let mut setup = Self { hosting: header.host, seats: vec![None; header.seats] };
        while let Some(line) = lines.next()? {
            if MOVES.iter().any(|start| line.starts_with(start)) {
                continue;
            }
            match serde_json::from_slice::<Record>(line) {
                Ok(Record::Host(hosting)) => setup.hosting = hosting,
                Ok(Record::Seat(record)) => {
                    if let Some(seat) = setup.seats.get_mut(record.seat.index()) {
                        *seat = Some(*record);
                    }
                }
                _ => {}
            }
        }
        Ok(setup)
    }

    pub fn names(&self) -> Names {
        self.seats.iter().map(|seat| seat.as_ref()?.filled_name().cloned()).collect()
    }
}

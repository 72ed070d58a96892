use std::fs::File;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::lines::Lines;
use super::parsed::read_header;
use super::{ActionDetails, AgentOutput, Header, JournalError, Record, SeatRecord};
use crate::model::{Outcome, Seat};

/// Who played a match, for how long and with what result. Reading it runs no rules.
#[derive(Debug)]
pub struct PlayedMatch {
    pub header: Header,
    pub seats: Vec<PlayedSeat>,
    pub ticks: u64,
    /// Whether any part of it was played in lockstep that was asked for.
    pub had_lockstep: bool,
    /// Whether a resume gave a seat to another kind of player.
    pub has_new_players: bool,
    /// False if an action has no time, as in older journals.
    pub is_timed: bool,
    /// None unless it was decided.
    pub outcome: Option<Outcome>,
}

#[derive(Debug)]
pub struct PlayedSeat {
    /// The latest.
    pub record: SeatRecord,
    /// Its time since its first action, where a timer starts. None if it has not acted.
    pub time: Option<Duration>,
    pub has_hinted: bool,
}

/// The lines that are nearly all of a journal, which parse much faster without [`Record`]'s tag.
#[derive(Deserialize)]
struct ActLine {
    seat: Seat,
    ms: Option<u64>,
}

#[derive(Deserialize)]
struct TicksLine {
    n: u32,
}

impl PlayedMatch {
    pub fn read(path: &Path) -> Result<Self, JournalError> {
        Self::read_if(path, |_| true).map(|played| played.expect("it is wanted"))
    }

    /// Reads no further than the header, unless that `is_wanted`.
    pub fn read_if(
        path: &Path,
        is_wanted: impl FnOnce(&Header) -> bool,
    ) -> Result<Option<Self>, JournalError> {
        let mut lines = Lines::new(path, File::open(path).map_err(JournalError::reading(path))?);
        let header = read_header(&mut lines)?;
        if !is_wanted(&header) {
            return Ok(None);
        }
        let mut played = Self {
            had_lockstep: header.host.lockstep,
            header,
            seats: Vec::new(),
            ticks: 0,
            has_new_players: false,
            is_timed: true,
            outcome: None,
        };
        while let Some(line) = lines.next()? {
            let record = parse(line).ok_or("it is not a line of a journal");
            record.and_then(|record| played.add(record)).map_err(|why| lines.damage(why))?;
        }
        let results = played.outcome.as_ref().map_or(played.seats.len(), |it| it.seats().count());
        if [played.seats.len(), results] != [played.header.seats; 2] {
            return Err(lines.damage("its seats do not match its header"));
        }
        Ok(Some(played))
    }

    fn add(&mut self, record: Record) -> Result<(), &'static str> {
        match record {
            Record::Act { seat, ms, .. } => {
                self.is_timed &= ms.is_some();
                let took = Duration::from_millis(ms.unwrap_or(0));
                let time = &mut self.seat(seat)?.time;
                *time = Some(time.map_or(Duration::ZERO, |time| time.saturating_add(took)));
            }
            Record::Elapsed { seat, ms } => {
                if let Some(time) = &mut self.seat(seat)?.time {
                    *time = time.saturating_add(Duration::from_millis(ms));
                }
            }
            Record::Ticks { n } => self.ticks += u64::from(n),
            Record::Hint { seat } => self.seat(seat)?.has_hinted = true,
            Record::Seat(record) if record.seat.index() == self.seats.len() => {
                self.seats.push(PlayedSeat { record: *record, time: None, has_hinted: false });
            }
            Record::Seat(record) => {
                let old = &mut self.seat(record.seat)?.record;
                let is_new = old.player != record.player || old.settings != record.settings;
                *old = *record;
                self.has_new_players |= is_new;
            }
            Record::Host(hosting) => self.had_lockstep |= hosting.lockstep,
            Record::Over { outcome } => self.outcome = outcome,
            Record::Header(_) | Record::Output { .. } | Record::Forfeit(_) => {}
        }
        Ok(())
    }

    fn seat(&mut self, seat: Seat) -> Result<&mut PlayedSeat, &'static str> {
        self.seats.get_mut(seat.index()).ok_or("its seat has no `seat` line")
    }
}

/// The text and the output of an action may be left out.
fn parse(line: &[u8]) -> Option<Record> {
    if line.starts_with(br#"{"type":"act""#) {
        let ActLine { seat, ms } = serde_json::from_slice(line).ok()?;
        let details = ActionDetails { seat, ms, output: AgentOutput::default() };
        Some(Record::of_answer(Some(String::new()), details))
    } else if line.starts_with(br#"{"type":"ticks""#) {
        serde_json::from_slice(line).ok().map(|TicksLine { n }| Record::Ticks { n })
    } else {
        serde_json::from_slice(line).ok()
    }
}

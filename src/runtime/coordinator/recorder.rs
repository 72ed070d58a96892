use super::participants::Participants;
use super::seat_log::SeatLog;
use crate::erased::AnyAction;
use crate::journal::{ActionDetails, Journal, JournalError, Record, Recording, SeatRecord, Synced};
use crate::model::{Seat, Seats};

/// Ticks without events are written this many to a line, which is all that a crash can lose.
const TICKS_PER_LINE: u32 = 10;

/// Writes a match to its journal, if it has one. After an error it must only be closed.
pub struct Recorder {
    journal: Option<Journal>,
    unwritten_ticks: u32,
    hinted: Seats,
    seat_log: SeatLog,
}

impl Recorder {
    pub fn new(journal: Option<Journal>) -> Self {
        Self { journal, unwritten_ticks: 0, hinted: Seats::NONE, seat_log: SeatLog::default() }
    }

    pub fn has_journal(&self) -> bool {
        self.journal.is_some()
    }

    /// The line for an answer, with as much output as there is room for. None with no journal, or
    /// if it would say nothing.
    pub fn record_of(
        &mut self,
        action: Option<AnyAction>,
        mut details: ActionDetails,
    ) -> Option<Record<AnyAction>> {
        details.output = self.journal.as_mut()?.fit(details.seat, details.output);
        (action.is_some() || !details.output.is_empty()).then(|| Record::of_answer(action, details))
    }

    /// Writes the output of an input that repeated the last one.
    pub fn add_output(&mut self, details: ActionDetails) -> Result<(), JournalError> {
        self.record_of(None, details).map_or(Ok(()), |record| self.write([record]))
    }

    /// Writes the ticks so far, then `records`, in one commit.
    pub fn write(
        &mut self,
        records: impl IntoIterator<Item = Record<AnyAction>>,
    ) -> Result<(), JournalError> {
        let n = std::mem::take(&mut self.unwritten_ticks);
        let Some(journal) = &mut self.journal else { return Ok(()) };
        for record in (n > 0).then_some(Record::Ticks { n }).into_iter().chain(records) {
            journal.add(&record);
        }
        journal.commit()
    }

    /// For a seat that has just been taken or freed. It may be left for the start.
    pub fn add_seat(&mut self, record: &SeatRecord) -> Result<(), JournalError> {
        if !self.seat_log.should_write(record) {
            return Ok(());
        }
        self.write([Record::Seat(Box::new(record.clone()))])
    }

    /// Writes the seats that were left for the start.
    pub fn add_start(&mut self, participants: &Participants) -> Result<(), JournalError> {
        let unwritten = self.seat_log.take_unwritten().iter();
        self.write(unwritten.map(|seat| Record::Seat(Box::new(participants[seat].record.clone()))))
    }

    /// Writes the time spent on the open prompts, for the seats that save it.
    pub fn add_elapsed(&mut self, participants: &Participants) -> Result<(), JournalError> {
        let elapsed =
            |seat: Seat| Some(Record::Elapsed { seat, ms: participants[seat].ms_to_save()? });
        self.write(participants.seats().filter_map(elapsed))
    }

    pub fn add_tick(&mut self, has_events: bool) -> Result<(), JournalError> {
        self.unwritten_ticks += 1;
        if has_events || self.unwritten_ticks >= TICKS_PER_LINE { self.write([]) } else { Ok(()) }
    }

    /// Only a seat's first hint is written.
    pub fn add_hint(&mut self, seat: Seat) -> Result<(), JournalError> {
        if self.hinted.contains(seat) {
            return Ok(());
        }
        self.hinted = self.hinted.with(seat);
        self.write([Record::Hint { seat }])
    }

    /// Makes a sync due, whatever the journal's durability.
    pub fn request_sync(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.request_sync();
        }
    }

    /// If a sync is due, hands the journal over for it. The recorder must then not be used before
    /// [`on_synced`](Self::on_synced).
    pub fn start_sync(&mut self) -> Option<impl Future<Output = Synced> + use<>> {
        self.journal.take_if(|journal| journal.is_sync_due()).map(Journal::sync)
    }

    pub fn on_synced(&mut self, (journal, result): Synced) -> Result<(), JournalError> {
        self.journal = Some(journal);
        result
    }

    /// Deletes the journal of a match in which nothing was played.
    pub fn discard(&mut self) {
        if let Some(journal) = self.journal.take() {
            journal.discard();
        }
    }

    /// Later writes do nothing.
    pub fn close(&mut self) -> Recording {
        self.journal.take().map(Journal::close).unwrap_or_default()
    }
}

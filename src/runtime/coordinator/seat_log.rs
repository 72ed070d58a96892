use crate::journal::SeatRecord;
use crate::model::Seats;

/// More than any match has seats.
const MAX_WRITTEN_JOINS: u32 = 48;

/// Keeps players who come and go before the start from filling the journal. Past a limit, a seat
/// that is taken is written only when the match starts, so a restart before then frees it.
#[derive(Default)]
pub struct SeatLog {
    written_joins: u32,
    /// The seats that are taken, and that the journal has as free.
    unwritten: Seats,
}

impl SeatLog {
    /// Whether to write a seat that has just been taken or freed.
    pub fn should_write(&mut self, record: &SeatRecord) -> bool {
        let (seat, before) = (record.seat, self.unwritten);
        if record.token_hash.is_none() {
            self.unwritten = before.without(seat);
            return !before.contains(seat);
        }
        if self.written_joins == MAX_WRITTEN_JOINS {
            self.unwritten = before.with(seat);
            return false;
        }
        self.written_joins += 1;
        true
    }

    pub fn take_unwritten(&mut self) -> Seats {
        std::mem::take(&mut self.unwritten)
    }
}

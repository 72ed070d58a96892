use super::SessionId;
use crate::erased::AnyAction;
use crate::journal::ForfeitRecord;
use crate::model::{Forfeit, Seat};

/// One step of a match, live or replayed.
#[derive(Clone)]
pub enum Command {
    /// The match starts or resumes. The state does not change, and everyone is sent it.
    Start,
    /// The state does not change, and is sent to one session that came late or must choose again.
    Resync(SessionId),
    Act(Seat, AnyAction),
    Tick,
    Forfeit(Box<ForfeitRecord>),
}

impl Command {
    pub fn forfeit(&self) -> Option<(Seat, Forfeit)> {
        match self {
            Self::Forfeit(record) => Some((record.seat, record.cause)),
            _ => None,
        }
    }
}

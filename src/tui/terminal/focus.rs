use super::Question;
use crate::model::Seat;

/// Who has the terminal, and how far they have come.
#[derive(Clone, Debug, Default)]
pub enum Focus {
    #[default]
    Free,
    /// The screen has just been cleared for this seat. Keys are ignored for a moment, so that the
    /// last player's second Enter confirms nothing.
    Covered(Seat),
    /// This seat is asked to confirm that only it is looking.
    HandOver(Seat),
    /// This seat has the terminal, and no question is open.
    Held(Seat),
    Asked(Seat, Question),
}

impl Focus {
    /// The seat that has the terminal or is about to.
    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Free => None,
            Self::Covered(seat)
            | Self::HandOver(seat)
            | Self::Held(seat)
            | Self::Asked(seat, _) => Some(seat),
        }
    }

    /// The seat whose player is at the keyboard.
    pub fn holder(&self) -> Option<Seat> {
        self.seat().filter(|_| matches!(self, Self::Held(_) | Self::Asked(..)))
    }

    pub fn is_asking(&self) -> bool {
        matches!(self, Self::HandOver(_) | Self::Asked(..))
    }
}

//! What the lobby sends to a session, or to the host's own terminal.

use actix::Message;

use super::address::MatchAddress;
use crate::engine::MatchTemplate;
use crate::journal::{MatchId, Token};
use crate::model::{Seat, Seats};
use crate::runtime::JoinKind;
use crate::wire::from_host::Error;

#[derive(Message)]
#[rtype(result = "()")]
pub enum ToSession {
    /// The host is closing.
    Close,
    RematchOffered(Seat),
    RematchCancelled(Error),
    /// Everyone wants a rematch of this match. The receiver creates it from the template.
    CreateRematch(MatchId, MatchTemplate),
    JoinRematch(Admission, Token),
}

/// Which match a session is to join, and as whom.
pub struct Admission {
    pub address: MatchAddress,
    pub kind: JoinKind,
    /// The other seats that have offered a rematch of it.
    pub offers: Seats,
}

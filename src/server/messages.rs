//! What the lobby sends to a session, or to the host's own terminal.

use actix::Message;

use super::address::MatchAddress;
use crate::engine::MatchTemplate;
use crate::journal::{MatchId, Token};
use crate::model::Seat;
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
    JoinRematch(MatchAddress, JoinKind, Token),
}

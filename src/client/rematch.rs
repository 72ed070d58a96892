use super::lobby_connection::{ConnectError, LobbyConnection, SeatedConnection};
use crate::model::Seat;
use crate::wire::from_host::Seated;
use crate::wire::{FromHost, ToHost};

/// The connection after a match is over, on which its players can agree to play another.
pub struct Rematch(pub(super) LobbyConnection);

pub enum RematchEvent {
    Offered(Seat),
    /// With the reason.
    Cancelled(String),
    Seated(Box<Seated>),
}

impl Rematch {
    /// A failure shows as the next event.
    pub async fn offer(&mut self) {
        self.0.send(&ToHost::Rematch).await.ok();
    }

    /// It also answers the host's pings, so it must be awaited for as long as the rematch is wanted.
    pub async fn next_event(&mut self) -> RematchEvent {
        let event = |message| match message {
            FromHost::RematchOffered(offer) => Some(RematchEvent::Offered(offer.seat)),
            FromHost::RematchCancelled(it) => Some(RematchEvent::Cancelled(it.message)),
            FromHost::Seated(seated) => Some(RematchEvent::Seated(seated)),
            _ => None,
        };
        self.0.receive(event).await.unwrap_or_else(|error| {
            RematchEvent::Cancelled(match error {
                ConnectError::Refused(refusal) => refusal.message,
                _ => "the host has left".into(),
            })
        })
    }

    /// The new match, for [`run`](super::run).
    pub fn into_seated(self, seated: Seated) -> SeatedConnection {
        self.0.into_seated(seated)
    }
}

//! The matches of the host's own terminal, which clients can only join or watch.

use actix::{Addr, Recipient};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;

use super::ServerError;
use super::listing::Listing;
use super::lobby::{AddMatch, Lobby, OfferRematch};
use super::messages::ToSession;
use super::services::Services;
use super::workers::WorkerId;
use crate::engine::{LaunchOptions, PreparedMatch};
use crate::journal::{Journal, MatchId};
use crate::model::Seat;
use crate::players::Attendance;
use crate::runtime::{ActionCounter, JoinMatch, MatchHandle, MatchPolicy, Metrics, Owner, channel};

/// Starts matches on a running server.
pub struct LocalMatches {
    pub(super) services: Services,
    /// The server accepts connections once this is dropped.
    pub(super) launched: Option<oneshot::Sender<()>>,
}

pub struct LocalMatch {
    pub prepared: PreparedMatch,
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    /// The players of its human seats, and any local spectator.
    pub people: Vec<JoinMatch>,
    /// The match whose remote players have agreed to play this one.
    pub rematch_of: Option<MatchId>,
}

/// The host's side of agreeing on a rematch, once its match is over.
pub struct LocalRematch {
    id: MatchId,
    lobby: Addr<Lobby>,
    address: Recipient<ToSession>,
    inbox: UnboundedReceiver<ToSession>,
}

pub enum RematchEvent {
    Offered(Seat),
    /// With the reason.
    Cancelled(String),
    Agreed,
}

impl LocalMatches {
    pub async fn launch(
        &mut self,
        local: LocalMatch,
    ) -> Result<(MatchHandle, LocalRematch), ServerError> {
        let LocalMatch { prepared, policy, journal, people, rematch_of } = local;
        let Services { workers, lobby, pool, background, .. } = self.services.clone();
        let owner = Owner {
            events: lobby.clone().recipient(),
            action_counter: ActionCounter::default(),
            metrics: Metrics::default(),
            offload: background.into_offload(),
        };
        let launch = move || {
            let options = LaunchOptions {
                policy,
                journal,
                owner: Some(owner),
                pool: Some(&pool),
                children: &[],
                start_gate: None,
                people,
            };
            let (id, (address, inbox)) = (prepared.id.clone(), channel());
            let (listing, handle) = Listing::launch(
                prepared,
                options,
                WorkerId::LOBBY,
                Attendance::default(),
                Some(address.clone()),
            );
            lobby.do_send(AddMatch { listing, rematch_of });
            (handle, LocalRematch { id, lobby, address, inbox })
        };
        let launched = workers.get(WorkerId::LOBBY).run(launch).await;
        self.launched = None;
        launched.ok_or(ServerError::Stopped)
    }
}

impl LocalRematch {
    /// Offers it for the people at the host. Returns whether it is still possible.
    pub async fn offer(&self) -> bool {
        let offer = OfferRematch { id: Some(self.id.clone()), from: self.address.clone() };
        matches!(self.lobby.send(offer).await, Ok(Ok(())))
    }

    pub async fn next_event(&mut self) -> RematchEvent {
        match self.inbox.recv().await {
            Some(ToSession::RematchOffered(seat)) => RematchEvent::Offered(seat),
            Some(ToSession::CreateRematch(..)) => RematchEvent::Agreed,
            Some(ToSession::RematchCancelled(why)) => RematchEvent::Cancelled(why.message),
            Some(ToSession::Close | ToSession::JoinRematch(..)) | None => {
                std::future::pending().await
            }
        }
    }
}

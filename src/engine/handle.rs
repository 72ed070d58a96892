use std::sync::Arc;

use actix::{Actor, Addr, Recipient};
use tokio::sync::oneshot;

use crate::model::Game;
use crate::players::{Client, Peer, Remote};
use crate::runtime::{Control, Coordinator, JoinKind, JoinMatch, Report, Subscription};

/// Owns a running match. Dropping it saves the match and stops its actors.
pub struct Match(pub(super) Recipient<Control>);

impl Match {
    /// Resolves once the match has ended, with nothing if its actors were stopped first.
    pub fn ended(&self) -> impl Future<Output = Option<Report>> + use<> {
        let (asker, report) = oneshot::channel();
        self.0.do_send(Control::AwaitEnd(asker));
        async { report.await.ok() }
    }

    /// Saves the match and ends it for now, unless it is over.
    pub fn suspend(&self) {
        self.0.do_send(Control::Suspend);
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        self.0.do_send(Control::Close);
    }
}

/// Lets clients into a running match.
#[derive(Clone)]
pub struct JoinEndpoint(Arc<dyn Fn(Peer, JoinKind) + Send + Sync>);

impl JoinEndpoint {
    pub(super) fn to<G: Game>(coordinator: Addr<Coordinator<G>>) -> Self {
        Self(Arc::new(move |peer, arrival| {
            let Peer { link, wants_legal, token, receipt } = peer;
            let player = Remote::<G>::new(link, wants_legal, Client::Socket(token, receipt))
                .start()
                .recipient();
            coordinator.do_send(JoinMatch { player, arrival, subscription: Subscription::All });
        }))
    }

    /// Starts the client's actor on this arbiter.
    pub fn admit(&self, peer: Peer, arrival: JoinKind) {
        (self.0)(peer, arrival);
    }
}

//! Getting a link, and getting it back.

use std::time::Duration;

use actix::{ActorFutureExt, AsyncContext, Context, WrapFuture};
use serde::Deserialize;

use super::CoordinatorProxy;
use crate::model::{Game, Presence};
use crate::players::{JoinError, Visit};
use crate::runtime::{Activity, CoordinatorHandle, End, Seated, SessionId, ToPlayer};
use crate::wire::{Code, DialError, Link, Subscriber, ToHost};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

impl<G: Game> CoordinatorProxy<G> {
    pub(super) fn relink(&mut self, visit: Visit, context: &mut Context<Self>) {
        if let Err(error) = self.take_seat(visit, context) {
            self.end(End::Interrupted(error.to_string()));
        }
    }

    fn take_seat(&mut self, visit: Visit, context: &mut Context<Self>) -> Result<(), JoinError> {
        if let Some(file) = &mut self.token_file {
            visit.keep_in(file, &self.host)?;
        }
        let Visit { transport, seated, .. } = visit;
        let options = G::Options::deserialize(&seated.options)
            .map_err(|error| JoinError::Unreadable(format!("unknown options ({error})")))?;
        let home = Subscriber::new(context.address().recipient());
        self.link = Some(Link::start_client(transport, home));
        (self.seat, self.token, self.names) = (seated.seat, seated.token, seated.players.clone());
        self.outgoing.iter_mut().for_each(|outgoing| outgoing.is_sent = false);
        self.tell(ToPlayer::Seated(Seated {
            id: seated.id.into(),
            options: options.into(),
            viewer: seated.seat.into(),
            names: seated.players,
            coordinator: CoordinatorHandle::new(
                SessionId::default(),
                context.address().recipient(),
            ),
        }));
        self.set_status(Presence::Connected, None);
        Ok(())
    }

    /// Tries to return to the match, after a pause that grows with each `attempt`.
    pub(super) fn retry(&mut self, attempt: u32, context: &mut Context<Self>) {
        let request = match self.token.clone() {
            Some(token) => ToHost::Join { id: None, token: Some(token) },
            None => ToHost::Watch { id: Some(self.id.clone()) },
        };
        self.try_request(request, attempt, context);
    }

    fn try_request(&mut self, request: ToHost, attempt: u32, context: &mut Context<Self>) {
        self.set_status(Presence::Gone, Some(Activity::Retry(attempt)));
        let host = self.host.clone();
        let visit = async move {
            let pause = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(attempt - 1));
            tokio::time::sleep(pause.min(LONGEST_PAUSE)).await;
            host.visit(&request).await
        };
        context.spawn(visit.into_actor(self).map(move |visit, this, context| {
            let next = attempt.saturating_add(1);
            match visit {
                _ if this.report.is_some() => {}
                Ok(visit) => this.relink(visit, context),
                Err(DialError::Refused(error)) => match error.code {
                    Code::Busy | Code::TooFast => this.retry(next, context),
                    // A link that drops before the start frees its seat.
                    Code::BadToken if this.accepted.is_none() => {
                        let join = ToHost::Join { id: Some(this.id.clone()), token: None };
                        this.try_request(join, next, context);
                    }
                    _ => this.end(End::Interrupted(format!(
                        "the host is back, but not with your place in match {} ({error}); if it is \
                         resumed, join again",
                        this.id
                    ))),
                },
                Err(DialError::Io(_) | DialError::Foreign(_)) => this.retry(next, context),
            }
        }));
    }
}

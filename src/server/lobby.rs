use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use actix::{
    Actor, ActorFutureExt, AsyncContext, Context, Handler, Message, MessageResult, Recipient,
    WrapFuture,
};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::directory::Directory;
use super::listing::{Listing, MatchAddress};
use super::{EventSink, ServerEvent};
use crate::journal::{MatchId, TokenHash};
use crate::model::Name;
use crate::runtime::{End, JoinKind, MatchEvent};
use crate::wire::from_host::{Error, Listed};

/// Owns the list of matches, and knows every open session.
pub struct Lobby {
    directory: Directory,
    /// The matches that are over and can still be returned to, by when they ended.
    finished: VecDeque<(Instant, MatchId)>,
    finished_timeout: Duration,
    max_finished: usize,
    sessions: HashSet<Recipient<Close>>,
    on_event: EventSink,
    /// Set once the host is closing its links.
    on_empty: Option<oneshot::Sender<()>>,
}

impl Lobby {
    /// A finished match stays for `finished_timeout`, while it is among the latest `max_finished`.
    pub fn new(finished_timeout: Duration, max_finished: usize, on_event: EventSink) -> Self {
        Self {
            directory: Directory::default(),
            finished: VecDeque::new(),
            finished_timeout,
            max_finished,
            sessions: HashSet::new(),
            on_event,
            on_empty: None,
        }
    }

    fn on_ended(&mut self, id: MatchId, end: &End) {
        self.directory.finish(&id);
        let warn = |text| (self.on_event)(ServerEvent::Warning(text));
        match end {
            End::Failed(why) => warn(format!("match {id} failed: {why}")),
            End::Interrupted(why) => {
                warn(format!("match {id} is suspended until the next start: {why}"))
            }
            _ => {}
        }
        match end {
            End::Decided(_) | End::Failed(_) => self.finished.push_back((Instant::now(), id)),
            End::Expired => self.directory.remove(&id),
            // Its tokens work again after the next start, so they must not be refused as bad.
            End::Suspended | End::Interrupted(_) => {}
        }
        self.forget_old_matches();
    }

    fn forget_old_matches(&mut self) {
        while let Some((ended, id)) = self.finished.front()
            && (self.finished.len() > self.max_finished || ended.elapsed() >= self.finished_timeout)
        {
            self.directory.remove(id);
            self.finished.pop_front();
        }
    }

    fn report_if_empty(&mut self) {
        if let Some(on_empty) = self.on_empty.take_if(|_| self.sessions.is_empty()) {
            on_empty.send(()).ok();
        }
    }
}

impl Actor for Lobby {
    type Context = Context<Self>;
}

/// Puts a match on the list. It must come before the match's first event.
#[derive(Message)]
#[rtype(result = "()")]
pub struct AddMatch(pub Listing);

impl Handler<AddMatch> for Lobby {
    type Result = ();

    fn handle(&mut self, AddMatch(listing): AddMatch, _: &mut Context<Self>) {
        self.directory.add(listing);
    }
}

impl Handler<MatchEvent> for Lobby {
    type Result = ();

    fn handle(&mut self, event: MatchEvent, _: &mut Context<Self>) {
        match event {
            MatchEvent::SeatFilled(id, seat, name) => self.directory.fill(&id, seat, name),
            MatchEvent::SeatFreed(id, seat) => self.directory.free(&id, seat),
            MatchEvent::Ended(id, end) => self.on_ended(id, &end),
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub enum SessionEvent {
    Opened(Recipient<Close>),
    Closed(Recipient<Close>),
}

/// Tells a session that the host is closing.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Close;

impl Handler<SessionEvent> for Lobby {
    type Result = ();

    fn handle(&mut self, event: SessionEvent, _: &mut Context<Self>) {
        match event {
            SessionEvent::Opened(session) => self.sessions.insert(session),
            SessionEvent::Closed(session) => self.sessions.remove(&session),
        };
        self.report_if_empty();
    }
}

#[derive(Message)]
#[rtype(result = "Vec<Listed>")]
pub struct List;

impl Handler<List> for Lobby {
    type Result = MessageResult<List>;

    fn handle(&mut self, _: List, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.directory.list())
    }
}

/// Finds the match to join, and reserves a seat there if one is wanted.
#[derive(Message)]
#[rtype(result = "Result<(MatchAddress, JoinKind), Error>")]
pub enum FindMatch {
    Join { id: Option<MatchId>, name: Option<Name>, token: TokenHash },
    Rejoin(TokenHash),
    Watch(Option<MatchId>),
}

impl Handler<FindMatch> for Lobby {
    type Result = Result<(MatchAddress, JoinKind), Error>;

    fn handle(&mut self, find: FindMatch, _: &mut Context<Self>) -> Self::Result {
        self.forget_old_matches();
        Ok(match find {
            FindMatch::Join { id, name, token } => {
                let (address, seat) = self.directory.reserve(id.as_ref(), token)?;
                (address, JoinKind::FreeSeat { seat, name, token })
            }
            FindMatch::Rejoin(token) => {
                (self.directory.address_for_token(token)?, JoinKind::Rejoin(token))
            }
            FindMatch::Watch(id) => (self.directory.address_of(id.as_ref())?, JoinKind::Watch),
        })
    }
}

/// Stops the matches that the lobby owns, closes every link, and answers on the channel once their
/// last frames are out.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Shutdown(pub oneshot::Sender<()>);

impl Handler<Shutdown> for Lobby {
    type Result = ();

    fn handle(&mut self, Shutdown(on_empty): Shutdown, context: &mut Context<Self>) {
        let endings: Vec<_> = self.directory.close_all().collect();
        let all_ended = async {
            for ending in endings {
                ending.await;
            }
        };
        context.wait(all_ended.into_actor(self).map(|(), this, _| {
            for session in &this.sessions {
                session.do_send(Close);
            }
            this.on_empty = Some(on_empty);
            this.report_if_empty();
        }));
    }
}

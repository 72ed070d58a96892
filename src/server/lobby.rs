use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use actix::{
    Actor, ActorFutureExt, AsyncContext, Context, Handler, Message, MessageResult, Recipient,
    WrapFuture,
};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::directory::Directory;
use super::listing::Entrance;
use super::{Listing, OperatorLog};
use crate::journal::{MatchId, TokenHash};
use crate::model::Name;
use crate::runtime::{End, JoinKind, MatchEvent};
use crate::wire::from_host::{Error, Listed};

/// Owns the list of matches, and knows everyone who is linked to the host.
pub struct Lobby {
    directory: Directory,
    /// The matches that are over and can still be returned to, by when they ended.
    finished: VecDeque<(Instant, MatchId)>,
    keeps_for: Duration,
    keeps_most: usize,
    visitors: HashSet<Recipient<Leave>>,
    notes: Option<OperatorLog>,
    /// Set once the host is closing its links.
    on_empty: Option<oneshot::Sender<()>>,
}

impl Lobby {
    /// A finished match stays for `keeps_for`, while it is among the latest `keeps_most`.
    pub fn new(keeps_for: Duration, keeps_most: usize, notes: Option<OperatorLog>) -> Self {
        Self {
            directory: Directory::default(),
            finished: VecDeque::new(),
            keeps_for,
            keeps_most,
            visitors: HashSet::new(),
            notes,
            on_empty: None,
        }
    }

    fn end(&mut self, id: MatchId, end: &End) {
        self.directory.finish(&id);
        match (end, &self.notes) {
            (End::Failed(why), Some(notes)) => {
                notes.write(format_args!("match {id} failed: {why}"))
            }
            (End::Interrupted(why), Some(notes)) => {
                notes.write(format_args!("match {id} is suspended until the next start: {why}"));
            }
            _ => {}
        }
        match end {
            End::Decided(_) | End::Failed(_) => self.finished.push_back((Instant::now(), id)),
            End::Expired => self.directory.remove(&id),
            // Its tokens are good again after the next start, so they must not be called bad.
            End::Suspended | End::Interrupted(_) => {}
        }
        self.forget_old_matches();
    }

    fn forget_old_matches(&mut self) {
        while let Some((ended, id)) = self.finished.front()
            && (self.finished.len() > self.keeps_most || ended.elapsed() >= self.keeps_for)
        {
            self.directory.remove(id);
            self.finished.pop_front();
        }
    }

    fn report_if_empty(&mut self) {
        if let Some(on_empty) = self.on_empty.take_if(|_| self.visitors.is_empty()) {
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
pub struct Enlist(pub Listing);

impl Handler<Enlist> for Lobby {
    type Result = ();

    fn handle(&mut self, Enlist(listing): Enlist, _: &mut Context<Self>) {
        self.directory.add(listing);
    }
}

impl Handler<MatchEvent> for Lobby {
    type Result = ();

    fn handle(&mut self, event: MatchEvent, _: &mut Context<Self>) {
        match event {
            MatchEvent::Filled(id, seat, name) => self.directory.fill(&id, seat, name),
            MatchEvent::Freed(id, seat) => self.directory.free(&id, seat),
            MatchEvent::Ended(id, end) => self.end(id, &end),
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub(super) enum Visit {
    Begins(Recipient<Leave>),
    Ends(Recipient<Leave>),
}

/// Tells a visitor that the host is closing.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Leave;

impl Handler<Visit> for Lobby {
    type Result = ();

    fn handle(&mut self, visit: Visit, _: &mut Context<Self>) {
        match visit {
            Visit::Begins(visitor) => self.visitors.insert(visitor),
            Visit::Ends(visitor) => self.visitors.remove(&visitor),
        };
        self.report_if_empty();
    }
}

#[derive(Message)]
#[rtype(result = "Vec<Listed>")]
pub(super) struct List;

impl Handler<List> for Lobby {
    type Result = MessageResult<List>;

    fn handle(&mut self, _: List, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.directory.list())
    }
}

/// Asks for the way into a match.
#[derive(Message)]
#[rtype(result = "Result<(Entrance, JoinKind), Error>")]
pub(super) enum Enter {
    Join { id: Option<MatchId>, name: Option<Name>, token: TokenHash },
    Return(TokenHash),
    Watch(Option<MatchId>),
}

impl Handler<Enter> for Lobby {
    type Result = Result<(Entrance, JoinKind), Error>;

    fn handle(&mut self, enter: Enter, _: &mut Context<Self>) -> Self::Result {
        self.forget_old_matches();
        Ok(match enter {
            Enter::Join { id, name, token } => {
                let (entrance, seat) = self.directory.reserve(id.as_ref(), token)?;
                (entrance, JoinKind::Join { seat, name, token })
            }
            Enter::Return(token) => (self.directory.entrance_for(token)?, JoinKind::Return(token)),
            Enter::Watch(id) => (self.directory.entrance_to(id.as_ref())?, JoinKind::Watch),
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
            this.visitors.iter().for_each(|visitor| visitor.do_send(Leave));
            this.on_empty = Some(on_empty);
            this.report_if_empty();
        }));
    }
}

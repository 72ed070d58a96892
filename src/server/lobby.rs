use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use actix::{
    Actor, ActorFutureExt, AsyncContext, Context, Handler, Message, MessageResult, Recipient,
    WrapFuture,
};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::directory::Directory;
use super::listing::Listing;
use super::messages::{Admission, ToSession};
use super::public_matches::PublicMatches;
use super::{EventSink, ServerEvent};
use crate::journal::{MatchId, Token, TokenHash};
use crate::model::{Name, Seat, Seats};
use crate::runtime::{End, JoinKind, MatchEvent};
use crate::wire::Code;
use crate::wire::from_host::{Error, Found};

/// Owns the list of matches, and knows every open session.
pub struct Lobby {
    directory: Directory,
    /// The matches that are over and can still be returned to, by when they ended.
    finished: VecDeque<(Instant, MatchId)>,
    finished_timeout: Duration,
    max_finished: usize,
    /// Each with the match in which it last had a seat.
    sessions: HashMap<Recipient<ToSession>, Option<MatchId>>,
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
            sessions: HashMap::new(),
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
            End::Decided(_) | End::Failed(_) => {
                self.cancel_rematch_if_absent(&id);
                self.finished.push_back((Instant::now(), id));
            }
            End::Expired => self.directory.remove(&id),
            // Its tokens work again after the next start, so they must not be refused as bad.
            End::Suspended | End::Interrupted(_) => {}
        }
        self.forget_old_matches();
    }

    fn on_seat_out(&mut self, id: MatchId, seat: Seat) {
        let Some(Listing { resources: Some(resources), handle, .. }) = self.directory.get_mut(&id)
        else {
            return;
        };
        if resources.on_seat_out(seat).is_err() {
            drop(handle.take());
            let why = "only agents are left in it, and the limit on `unattended` is reached";
            self.on_ended(id.clone(), &End::Interrupted(why.into()));
            self.finished.push_back((Instant::now(), id));
        }
    }

    fn forget_old_matches(&mut self) {
        while let Some((ended, id)) = self.finished.front()
            && (self.finished.len() > self.max_finished || ended.elapsed() >= self.finished_timeout)
        {
            if let Some(listing) = self.directory.get_mut(id) {
                listing.rematch.cancel(&Code::NoSuchMatch.because("the offer has expired"));
            }
            self.directory.remove(id);
            self.finished.pop_front();
        }
    }

    /// Notes the seat that a session takes, if any, in place of the one that it had.
    fn set_seat(&mut self, session: &Recipient<ToSession>, seat: Option<(MatchId, Seat)>) {
        let Some(entry) = self.sessions.get_mut(session) else { return };
        let previous = std::mem::replace(entry, seat.as_ref().map(|(id, _)| id.clone()));
        if let Some(listing) = previous.as_ref().and_then(|id| self.directory.get_mut(id))
            && let Some(seat) = listing.rematch.seat_of(session)
        {
            listing.rematch.free_seat(seat);
        }
        if let Some((id, seat)) = seat
            && let Some(listing) = self.directory.get_mut(&id)
        {
            listing.rematch.add_session(seat, session.clone());
        }
        if let Some(id) = previous {
            self.cancel_rematch_if_absent(&id);
        }
    }

    fn cancel_rematch_if_absent(&mut self, id: &MatchId) {
        if let Some(listing) = self.directory.get_finished(id)
            && let Err(why) = listing.rematch.check_present(&listing.names)
        {
            listing.rematch.cancel(&why);
        }
    }

    /// Gives each remote player of the match `previous` the next seat in `listing`.
    fn add_rematch(&mut self, mut listing: Listing, previous: &MatchId) {
        let (id, seats) = (listing.id.clone(), listing.names.seats().count());
        let mut old = self.directory.get_mut(previous);
        // Since the agreement, a player has left or has returned on another link.
        if let Some(old) = old.take_if(|it| !it.rematch.is_agreed()) {
            old.rematch.cancel(&Code::NoSuchMatch.because("a player lost the connection"));
        }
        let Some(old) = old else {
            // The host's own match is then open to anyone.
            listing.is_rematch = listing.handle.is_some();
            return self.directory.add(listing);
        };
        let mut moved = Vec::new();
        for (old_seat, session) in old.rematch.take_sessions() {
            let (seat, token) = (Seat::new((old_seat.index() + 1) % seats), Token::draw());
            let name = old.names.get(old_seat).cloned();
            listing.tokens.push((seat, token.hash()));
            let kind = JoinKind::FreeSeat { seat, name, token: token.hash() };
            let admission =
                Admission { address: listing.address.clone(), kind, offers: Seats::NONE };
            session.do_send(ToSession::JoinRematch(admission, token));
            moved.push((seat, session));
        }
        self.directory.add(Listing { is_rematch: true, ..listing });
        for (seat, session) in moved {
            self.set_seat(&session, Some((id.clone(), seat)));
        }
    }

    /// So that an offer of a rematch also expires on an idle server.
    fn expire_periodically(&mut self, context: &mut Context<Self>) {
        self.forget_old_matches();
        context.run_later(
            self.finished_timeout.max(Duration::from_secs(1)),
            Self::expire_periodically,
        );
    }

    fn report_if_empty(&mut self) {
        if let Some(on_empty) = self.on_empty.take_if(|_| self.sessions.is_empty()) {
            on_empty.send(()).ok();
        }
    }
}

impl Actor for Lobby {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.expire_periodically(context);
    }
}

/// Puts a match on the list. It must come before the match's first event.
#[derive(Message)]
#[rtype(result = "()")]
pub struct AddMatch {
    pub listing: Listing,
    pub rematch_of: Option<MatchId>,
}

impl Handler<AddMatch> for Lobby {
    type Result = ();

    fn handle(&mut self, AddMatch { listing, rematch_of }: AddMatch, _: &mut Context<Self>) {
        match rematch_of {
            Some(previous) => self.add_rematch(listing, &previous),
            None => self.directory.add(listing),
        }
    }
}

impl Handler<MatchEvent> for Lobby {
    type Result = ();

    fn handle(&mut self, event: MatchEvent, _: &mut Context<Self>) {
        match event {
            MatchEvent::SeatFilled(id, seat, name) => self.directory.fill(&id, seat, name),
            MatchEvent::SeatFreed(id, seat) => self.directory.free(&id, seat),
            MatchEvent::SeatOut(id, seat) => self.on_seat_out(id, seat),
            MatchEvent::Ended(id, end) => self.on_ended(id, &end),
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub enum SessionEvent {
    Opened(Recipient<ToSession>),
    Closed(Recipient<ToSession>),
    /// The rematch of this match could not be created.
    RematchFailed(MatchId, Error),
}

impl Handler<SessionEvent> for Lobby {
    type Result = ();

    fn handle(&mut self, event: SessionEvent, _: &mut Context<Self>) {
        match event {
            SessionEvent::Opened(session) => {
                // Its handshake ended on another thread, just as the host began to close.
                if self.on_empty.is_some() {
                    session.do_send(ToSession::Close);
                }
                self.sessions.insert(session, None);
            }
            SessionEvent::Closed(session) => {
                self.set_seat(&session, None);
                self.sessions.remove(&session);
                self.report_if_empty();
            }
            SessionEvent::RematchFailed(id, why) => {
                if let Some(listing) = self.directory.get_mut(&id) {
                    listing.rematch.cancel(&why);
                }
            }
        }
    }
}

#[derive(Message)]
#[rtype(result = "PublicMatches")]
pub struct List;

impl Handler<List> for Lobby {
    type Result = MessageResult<List>;

    fn handle(&mut self, _: List, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.directory.list())
    }
}

#[derive(Message)]
#[rtype(result = "Result<Found, Error>")]
pub struct Describe(pub MatchId);

impl Handler<Describe> for Lobby {
    type Result = Result<Found, Error>;

    fn handle(&mut self, Describe(id): Describe, _: &mut Context<Self>) -> Self::Result {
        self.forget_old_matches();
        self.directory.describe(&id)
    }
}

/// Finds the match for a session to enter, and reserves a seat there if one is wanted.
#[derive(Message)]
#[rtype(result = "Result<Admission, Error>")]
pub struct FindMatch(pub Recipient<ToSession>, pub Wanted);

pub enum Wanted {
    Join { id: Option<MatchId>, seat: Option<Seat>, name: Option<Name>, token: TokenHash },
    Rejoin(TokenHash),
    Watch(Option<MatchId>),
}

impl Handler<FindMatch> for Lobby {
    type Result = Result<Admission, Error>;

    fn handle(
        &mut self,
        FindMatch(session, wanted): FindMatch,
        _: &mut Context<Self>,
    ) -> Self::Result {
        self.forget_old_matches();
        let (listing, seat, kind) = match wanted {
            Wanted::Join { id, seat, name, token } => {
                let (listing, seat) = self.directory.reserve(id.as_ref(), seat, token)?;
                (listing, Some(seat), JoinKind::FreeSeat { seat, name, token })
            }
            Wanted::Rejoin(token) => {
                let (listing, seat) = self.directory.find_by_token(token)?;
                (listing, Some(seat), JoinKind::Rejoin(token))
            }
            Wanted::Watch(id) => {
                (self.directory.find_to_watch(id.as_ref())?, None, JoinKind::Watch)
            }
        };
        let (id, address) = (listing.id.clone(), listing.address.clone());
        let offers = seat.map_or(Seats::NONE, |seat| listing.rematch.offered().without(seat));
        self.set_seat(&session, seat.map(|seat| (id, seat)));
        Ok(Admission { address, kind, offers })
    }
}

/// Offers a rematch of a session's last match or, for the host's own terminal, of the match `id`.
#[derive(Message)]
#[rtype(result = "Result<(), Error>")]
pub struct OfferRematch {
    pub id: Option<MatchId>,
    pub from: Recipient<ToSession>,
}

impl Handler<OfferRematch> for Lobby {
    type Result = Result<(), Error>;

    fn handle(
        &mut self,
        OfferRematch { id, from }: OfferRematch,
        _: &mut Context<Self>,
    ) -> Self::Result {
        self.forget_old_matches();
        let is_local = id.is_some();
        let not_played = || {
            Code::BadMessage.because("`rematch` comes after the `over` of a match that you played")
        };
        let id = id.or_else(|| self.sessions.get(&from)?.clone()).ok_or_else(not_played)?;
        if self.directory.get_mut(&id).is_none() {
            return Err(Code::NoSuchMatch.because("that match ended too long ago"));
        }
        let Listing { rematch, names, .. } =
            self.directory.get_finished(&id).ok_or_else(not_played)?;
        let seat = rematch.seat_of(&from);
        if seat.is_none() && !is_local {
            return Err(not_played());
        }
        rematch.check_present(names)?;
        if let Some(creator) = rematch.offer(seat).cloned() {
            creator.do_send(ToSession::CreateRematch(id, rematch.template.clone().rotated()));
        }
        Ok(())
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
            for session in this.sessions.keys() {
                session.do_send(ToSession::Close);
            }
            this.on_empty = Some(on_empty);
            this.report_if_empty();
        }));
    }
}

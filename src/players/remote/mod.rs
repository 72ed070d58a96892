//! The actor that stands for a client in a match.

mod encoder;
mod game;
mod hints;

use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, ActorContext, ActorFutureExt, AsyncContext, Context, Handler, WrapFuture};
use encoder::{Encoder, ForSeated};
pub use game::{HintFn, RemoteGame, RemoteMatch};
use hints::Hints;
use serde::Serialize;

use super::{Attendee, Pool};
use crate::journal::{AgentOutput, Token};
use crate::model::{Presence, Seats, Viewer};
use crate::runtime::{
    CoordinatorHandle, InvalidAction, LeaveReason, Metrics, Panic, RejectReason, Rejection,
    Request, Seated, ToPlayer, Update, catch_panic,
};
use crate::wire::from_host::{self, AgentSetup, DisplaySetup, Signal};
use crate::wire::{Code, FromLink, LinkHandle, Receipt, Received, Subscriber, ToHost, Wants};

/// A client that is joining a match.
pub struct Peer {
    pub link: LinkHandle<ToHost>,
    pub wants: Wants,
    /// None for a spectator.
    pub token: Option<Token>,
    /// For its `join` or `watch`. None in a rematch, which the host begins.
    pub receipt: Option<Receipt>,
    /// The seats that offered a rematch before this player returned. It is told after `over`.
    pub offers: Seats,
    pub attendee: Attendee,
    /// For its hints.
    pub pool: Pool,
    /// For its long lists of legal actions.
    pub background: Pool,
    pub metrics: Metrics,
}

/// Plays a seat, or watches, for the client behind a link. It translates, and decides nothing.
pub struct Remote {
    link: LinkHandle<ToHost>,
    encoder: Encoder,
    hints: Option<Box<Hints>>,
    can_pause: bool,
    /// Kept only until it is sent.
    for_seated: Option<Box<ForSeated>>,
    /// Present from `Seated` until the client leaves the match.
    seated: Option<(Viewer, CoordinatorHandle)>,
    /// The link reads no more until this request is answered.
    pending: Option<(Pending, Option<Receipt>)>,
    offers: Seats,
    attendee: Option<Attendee>,
    /// None for a child process.
    background: Option<Pool>,
    metrics: Metrics,
    /// When the pending action came, if that is measured.
    acted_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pending {
    Seat,
    Action(u64),
    Forfeit,
}

impl Remote {
    pub fn for_peer(shared: Arc<RemoteMatch>, peer: Peer) -> Self {
        let Peer { link, wants, token, receipt, offers, attendee, pool, background, metrics } =
            peer;
        Self {
            hints: shared.game.hint().map(|hint| Hints::new(Arc::clone(hint), pool).into()),
            for_seated: Some(ForSeated { token, agent_setup: None }.into()),
            pending: Some((Pending::Seat, receipt)),
            offers,
            attendee: Some(attendee),
            background: Some(background),
            metrics,
            ..Self::new(shared, link, wants)
        }
    }

    pub(super) fn for_child(
        game: Arc<dyn RemoteGame>,
        link: LinkHandle<ToHost>,
        wants: Wants,
        setup: AgentSetup,
    ) -> Self {
        let shared = RemoteMatch::new(game, DisplaySetup::default());
        Self {
            for_seated: Some(ForSeated { token: None, agent_setup: Some(setup) }.into()),
            ..Self::new(shared, link, Wants { display: false, ..wants })
        }
    }

    fn new(shared: Arc<RemoteMatch>, link: LinkHandle<ToHost>, wants: Wants) -> Self {
        Self {
            encoder: Encoder::new(shared, link.format(), wants),
            link,
            hints: None,
            can_pause: false,
            for_seated: None,
            seated: None,
            pending: None,
            offers: Seats::NONE,
            attendee: None,
            background: None,
            metrics: Metrics::default(),
            acted_at: None,
        }
    }

    /// Counts an error, which is then to be sent.
    fn error(&self, code: Code, why: impl ToString) -> from_host::Error {
        self.metrics.add_refusal(code);
        code.because(why)
    }

    /// Refuses the pending request, so that the link reads the next.
    fn refuse(&mut self, message: &impl Serialize) {
        self.link.send(message);
        self.pending = None;
    }

    /// Accepts the pending request, so that the link reads the next.
    fn accept(&mut self) {
        if let Some((_, Some(receipt))) = self.pending.take() {
            receipt.accept();
        }
    }

    fn request(&self, request: Request) {
        if let Some((_, coordinator)) = &self.seated {
            coordinator.send(request);
        }
    }

    fn on_seated(&mut self, seated: Seated, context: &mut Context<Self>) {
        self.seated = Some((seated.viewer, seated.coordinator.clone()));
        self.link.route_to(Subscriber::new(context.address().recipient()));
        self.can_pause = self.encoder.can_pause() && seated.viewer.seat().is_some();
        let own = *self.for_seated.take().unwrap_or_default();
        self.link.send(&self.encoder.seated(seated, own, self.can_pause));
        // The session that this one replaces may have paused.
        self.resume();
        self.accept();
    }

    fn resume(&self) {
        if self.can_pause {
            self.request(Request::Resume);
        }
    }

    fn on_update(&mut self, update: Update, context: &mut Context<Self>) {
        let Some(pool) = self.background.as_ref().filter(|_| self.encoder.is_slow(&update)) else {
            let frame = self.encoder.update(&update);
            return self.send_update(frame, update);
        };
        let encode = self.encoder.update_later(&update);
        let encoded = pool.compute(move || catch_panic(encode));
        self.request(Request::HoldClock);
        context.wait(encoded.into_actor(self).map(|encoded, this, _| {
            this.request(Request::RunClock);
            if let Some(encoded) = encoded {
                let sent = encoded.map(|frame| this.send_update(frame, update));
                this.report_panic(sent);
            }
        }));
    }

    /// `frame` is the encoding of `update`.
    fn send_update(&mut self, frame: Vec<u8>, update: Update) {
        self.link.send_frame(frame);
        let is_out = self.seated.as_ref().is_some_and(|(viewer, _)| update.is_forfeit_of(*viewer));
        if is_out {
            self.resume();
            self.can_pause = false;
        }
        let Update { observation, forfeit, accepted, .. } = update;
        if let Some(hints) = &mut self.hints {
            hints.latest = Some(observation);
        }
        let is_answer = match self.pending {
            Some((Pending::Action(id), _)) => {
                is_out || (!self.encoder.spec().is_real_time() && accepted > id)
            }
            Some((Pending::Forfeit, _)) => forfeit.is_some(),
            _ => false,
        };
        if is_answer {
            if let Some(acted_at) = self.acted_at.take().filter(|_| !is_out) {
                self.metrics.add_action(acted_at.elapsed());
            }
            self.accept();
        }
    }

    fn request_hint(&mut self, context: &mut Context<Self>) {
        let Some(hints) = self.hints.as_mut().filter(|hints| hints.latest.is_some()) else {
            return self.link.send(&self.error(Code::BadMessage, "this match has no hint to give"));
        };
        let Some(hint) = hints.request() else { return };
        self.request(Request::UsedHint);
        context.spawn(hint.into_actor(self).map(|hint, this, context| {
            if this.seated.is_some() {
                this.link.send(&from_host::Hint { hint: hint.unwrap_or_default() });
                if this.hints.as_deref_mut().is_some_and(Hints::on_done) {
                    this.request_hint(context);
                }
            }
        }));
    }

    fn on_rejected(&mut self, rejection: Rejection) {
        match rejection {
            Rejection::Action { id, reason, message } => {
                let code = match reason {
                    RejectReason::Stale => Code::Stale,
                    RejectReason::NotYourTurn => Code::NotYourTurn,
                    RejectReason::Illegal => Code::Illegal,
                };
                self.metrics.add_refusal(code);
                self.refuse(&from_host::Rejected { id, code, message });
            }
            Rejection::Request(why) => self.refuse(&self.error(Code::BadMessage, why)),
        }
    }

    /// Returns the client to the lobby, with a last message.
    fn leave(&mut self, message: &impl Serialize) {
        (self.seated, self.attendee) = (None, None);
        self.link.end_route();
        self.link.send(message);
        self.accept();
    }

    fn on_removed(&mut self, reason: LeaveReason) {
        match reason {
            LeaveReason::Left => {
                // Joining and leaving over and over is a flood like any other.
                let receipt = self.pending.take().and_then(|(_, receipt)| receipt);
                self.leave(&Signal::Left);
                if let Some(receipt) = receipt {
                    receipt.undo();
                }
            }
            LeaveReason::BadToken => {
                self.refuse(&self.error(Code::BadToken, "that token holds no seat"));
            }
            LeaveReason::Replaced => {
                let why = "another connection has joined with this seat's token";
                self.leave(&self.error(Code::Replaced, why));
                self.link.close();
            }
            LeaveReason::Expired => {
                self.leave(
                    &self.error(Code::NoSuchMatch, "the match expired before it was filled"),
                );
            }
            LeaveReason::Interrupted => {
                self.link
                    .send(&self.error(Code::Busy, "the host cannot write the match's journal"));
                self.on_removed(LeaveReason::Suspended);
            }
            LeaveReason::Suspended => {
                self.leave(&Signal::Suspended);
                self.link.close();
            }
        }
    }

    fn on_message(&mut self, message: ToHost, receipt: Receipt, context: &mut Context<Self>) {
        if self.seated.is_none() {
            return self.link.send(&self.error(Code::BadMessage, "you are no longer in a match"));
        }
        let (pending, request, output) = match message {
            ToHost::Act { id, action: text, note } => {
                let parsed = self.encoder.spec().parse_action(&text);
                let action = parsed.map_err(|reason| InvalidAction { text, reason });
                (Pending::Action(id), Request::Act { id, action }, AgentOutput::of_note(note))
            }
            ToHost::Resign => (Pending::Forfeit, Request::Resign, None),
            ToHost::Claim => (Pending::Forfeit, Request::Claim, None),
            ToHost::Pause | ToHost::Resume if !self.can_pause => {
                let why = "only the one person in a real-time match can pause it";
                return self.link.send(&self.error(Code::BadMessage, why));
            }
            ToHost::Pause => return self.request(Request::Pause),
            ToHost::Resume => return self.resume(),
            ToHost::Hint => return self.request_hint(context),
            _ => return,
        };
        self.pending = Some((pending, Some(receipt)));
        self.acted_at = (pending != Pending::Forfeit && self.metrics.is_on()).then(Instant::now);
        if let Some((_, coordinator)) = &self.seated {
            coordinator.send_with(request, output);
        }
    }

    fn report_panic(&self, handled: Result<(), Panic>) {
        if let Err(panic) = handled {
            self.request(Request::GameFailed(panic));
        }
    }
}

impl Actor for Remote {
    type Context = Context<Self>;

    fn stopped(&mut self, _: &mut Context<Self>) {
        if matches!(self.pending, Some((Pending::Seat, _))) {
            self.refuse(&self.error(Code::NoSuchMatch, "that match has just closed"));
        }
    }
}

impl Handler<ToPlayer> for Remote {
    type Result = ();

    fn handle(&mut self, message: ToPlayer, context: &mut Context<Self>) {
        let handled = catch_panic(|| match message {
            ToPlayer::Seated(seated) => self.on_seated(seated, context),
            ToPlayer::Presence { seat, name, state } => {
                self.encoder.set_name(seat, &name);
                self.link.send(&from_host::Presence { seat, name, state });
            }
            ToPlayer::Update(update) => self.on_update(update, context),
            ToPlayer::InputAccepted => self.accept(),
            ToPlayer::Rejected(rejection) => self.on_rejected(rejection),
            ToPlayer::Over(over) => {
                self.leave(&self.encoder.over(over));
                for seat in self.offers.iter() {
                    self.link.send(&from_host::RematchOffered { seat });
                }
            }
            ToPlayer::Removed(reason) => self.on_removed(reason),
            ToPlayer::Link(_) | ToPlayer::Output(_) => {}
        });
        self.report_panic(handled);
    }
}

impl Handler<FromLink<ToHost>> for Remote {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(Received { message: Ok(message), receipt, .. }) => {
                let handled = catch_panic(|| self.on_message(message, receipt, context));
                self.report_panic(handled);
            }
            FromLink::Presence(state) => {
                if state == Presence::Gone {
                    self.resume();
                    context.stop();
                }
                self.request(Request::Presence(state));
            }
            // These go to the link's owner.
            FromLink::Received(_) | FromLink::Fault(_) => {}
        }
    }
}

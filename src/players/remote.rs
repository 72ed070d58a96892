use actix::{Actor, ActorContext, AsyncContext, Context, Handler};
use serde::Serialize;

use super::Attendee;
use crate::erased::GameSpec;
use crate::journal::Token;
use crate::model::{Presence, Viewer};
use crate::runtime::{
    CoordinatorHandle, InvalidAction, LeaveReason, Panic, RejectReason, Rejection, Request, Seated,
    ToPlayer, Update, catch_panic,
};
use crate::wire::from_host::{self, AgentSetup, Signal};
use crate::wire::{Code, Codec, FromLink, LinkHandle, Receipt, Received, Subscriber, ToHost};

/// A client that is joining a match.
pub struct Peer {
    pub link: LinkHandle<ToHost>,
    pub wants_legal: bool,
    /// None for a spectator.
    pub token: Option<Token>,
    /// For its `join` or `watch`. None in a rematch, which the host begins.
    pub receipt: Option<Receipt>,
    pub attendee: Attendee,
}

/// Plays a seat, or watches, for the client behind a link. It translates, and decides nothing.
pub struct Remote {
    spec: &'static GameSpec,
    codec: Codec,
    link: LinkHandle<ToHost>,
    wants_legal: bool,
    /// These two are sent with `seated`.
    token: Option<Token>,
    agent_setup: Option<AgentSetup>,
    /// Present from `Seated` until the client leaves the match.
    seated: Option<(Viewer, CoordinatorHandle)>,
    /// The link reads no more until this request is answered.
    pending: Option<(Pending, Option<Receipt>)>,
    attendee: Option<Attendee>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pending {
    Seat,
    Action(u64),
    Forfeit,
}

impl Remote {
    pub fn for_peer(spec: &'static GameSpec, codec: Codec, peer: Peer) -> Self {
        let Peer { link, wants_legal, token, receipt, attendee } = peer;
        let attendee = Some(attendee);
        let pending = Some((Pending::Seat, receipt));
        Self {
            spec,
            codec,
            link,
            wants_legal,
            token,
            agent_setup: None,
            seated: None,
            pending,
            attendee,
        }
    }

    pub(super) fn for_child(
        spec: &'static GameSpec,
        codec: Codec,
        link: LinkHandle<ToHost>,
        wants_legal: bool,
        setup: AgentSetup,
    ) -> Self {
        let agent_setup = Some(setup);
        Self {
            spec,
            codec,
            link,
            wants_legal,
            token: None,
            agent_setup,
            seated: None,
            pending: None,
            attendee: None,
        }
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
        let Seated { id, options, viewer, names, coordinator } = seated;
        self.link.route_to(Subscriber::new(context.address().recipient()));
        self.link.send(&from_host::Seated {
            id: id.to_string(),
            game: self.spec.name.into(),
            options: options.to_json(),
            seat: viewer.seat(),
            token: self.token.take().map(|token| token.as_str().into()),
            players: names,
            agent_setup: self.agent_setup.take(),
        });
        self.seated = Some((viewer, coordinator));
        self.accept();
    }

    fn on_update(&mut self, update: &Update) {
        let Update { ref observation, forfeit, to_act, actions, accepted, prompt, .. } = *update;
        let prompt = prompt.map(|prompt| from_host::Prompt {
            id: prompt.id,
            legal: self.wants_legal.then(|| observation.legal()),
            ms: prompt.time_left.map(|left| left.as_millis() as u64),
        });
        let forfeit = forfeit.map(|(seat, cause)| from_host::Forfeited { seat, cause });
        let message =
            from_host::Update { view: (), events: (), to_act, actions, accepted, forfeit, prompt };
        let encode = || self.codec.encode_update(&self.link, observation, message);
        self.link.send_frame(match &update.encoding {
            Some(shared) => shared.get_or_encode(self.link.format_name(), encode),
            None => encode(),
        });

        let is_out = self.seated.as_ref().is_some_and(|(viewer, _)| update.is_forfeit_of(*viewer));
        let is_answer = match self.pending {
            Some((Pending::Action(id), _)) => {
                is_out || (!self.spec.is_real_time() && accepted > id)
            }
            Some((Pending::Forfeit, _)) => forfeit.is_some(),
            _ => false,
        };
        if is_answer {
            self.accept();
        }
    }

    fn on_rejected(&mut self, rejection: Rejection) {
        match rejection {
            Rejection::Action { id, reason, message } => {
                let code = match reason {
                    RejectReason::Stale => Code::Stale,
                    RejectReason::NotYourTurn => Code::NotYourTurn,
                    RejectReason::Illegal => Code::Illegal,
                };
                self.refuse(&from_host::Rejected { id, code, message });
            }
            Rejection::Request(why) => self.refuse(&Code::BadMessage.because(why)),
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
                self.refuse(&Code::BadToken.because("that token holds no seat"));
            }
            LeaveReason::Replaced => {
                let why = "another connection has joined with this seat's token";
                self.leave(&Code::Replaced.because(why));
                self.link.close();
            }
            LeaveReason::Expired => {
                self.leave(&Code::NoSuchMatch.because("the match expired before it was filled"));
            }
            LeaveReason::Interrupted => {
                self.link.send(&Code::Busy.because("the host cannot write the match's journal"));
                self.on_removed(LeaveReason::Suspended);
            }
            LeaveReason::Suspended => {
                self.leave(&Signal::Suspended);
                self.link.close();
            }
        }
    }

    fn on_message(&mut self, message: ToHost, receipt: Receipt) {
        if self.seated.is_none() {
            return self.link.send(&Code::BadMessage.because("you are no longer in a match"));
        }
        let (pending, request) = match message {
            ToHost::Act { id, action: text } => {
                let parsed = self.spec.parse_action(&text);
                let action = parsed.map_err(|reason| InvalidAction { text, reason });
                (Pending::Action(id), Request::Act { id, action })
            }
            ToHost::Resign => (Pending::Forfeit, Request::Resign),
            ToHost::Claim => (Pending::Forfeit, Request::Claim),
            _ => return,
        };
        self.pending = Some((pending, Some(receipt)));
        self.request(request);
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
            self.refuse(&Code::NoSuchMatch.because("that match has just closed"));
        }
    }
}

impl Handler<ToPlayer> for Remote {
    type Result = ();

    fn handle(&mut self, message: ToPlayer, context: &mut Context<Self>) {
        let handled = catch_panic(|| match message {
            ToPlayer::Seated(seated) => self.on_seated(seated, context),
            ToPlayer::Presence { seat, name, state } => {
                self.link.send(&from_host::Presence { seat, name, state });
            }
            ToPlayer::Update(update) => self.on_update(&update),
            ToPlayer::InputAccepted => self.accept(),
            ToPlayer::Rejected(rejection) => self.on_rejected(rejection),
            ToPlayer::Over(over) => {
                self.leave(&from_host::Over { outcome: over.outcome, actions: over.actions });
            }
            ToPlayer::Removed(reason) => self.on_removed(reason),
            ToPlayer::Link(_) => {}
        });
        self.report_panic(handled);
    }
}

impl Handler<FromLink<ToHost>> for Remote {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(Received { message: Ok(message), receipt, .. }) => {
                let handled = catch_panic(|| self.on_message(message, receipt));
                self.report_panic(handled);
            }
            FromLink::Presence(state) => {
                self.request(Request::Presence(state));
                if state == Presence::Gone {
                    context.stop();
                }
            }
            // These go to the link's owner.
            FromLink::Received(_) | FromLink::Fault(_) => {}
        }
    }
}

//! The actor that takes the coordinator's place at a client.

mod membership;
mod outbox;

use std::fmt::Display;
use std::time::Duration;

use actix::{Actor, ActorContext, ActorFutureExt, AsyncContext, Context, Handler, WrapFuture};
use membership::Membership;
use outbox::Outbox;
use tokio::sync::oneshot;

use super::lobby_connection::SeatedConnection;
use super::{ConnectError, Host};
use crate::engine::GameEntry;
use crate::erased::AnyOptions;
use crate::journal::{ForfeitRecord, TokenFile};
use crate::model::{Names, Presence};
use crate::runtime::{
    Activity, Control, CoordinatorHandle, End, Explainer, FromPlayer, JoinKind, JoinMatch,
    LinkStatus, MatchHandle, Prompt, RejectReason, Rejection, Report, Request, Seated, ToPlayer,
    Update,
};
use crate::wire::tls::TlsError;
use crate::wire::{
    Code, Codec, FromHost, FromLink, Link, LinkHandle, Receipt, Received, Subscriber, ToHost,
    from_host,
};

/// Relays between local players and a remote coordinator. It hides lost connections from them: it
/// reconnects, and keeps each action until the host has answered it.
pub struct CoordinatorProxy {
    codec: Codec,
    is_real_time: bool,
    membership: Membership,
    /// One that only watches is sent the same messages, without the prompts.
    players: Vec<JoinMatch>,
    link: Option<LinkHandle<FromHost>>,
    status: LinkStatus,
    outbox: Outbox,
    names: Names,
    actions: u64,
    /// How many of the seat's actions the host has accepted. None until the match has started.
    accepted: Option<u64>,
    explainer: Option<Explainer>,
    /// The failure of its agent, if there was one.
    forfeit: Option<ForfeitRecord>,
    /// None once the match has ended.
    on_end: Option<oneshot::Sender<Box<Report>>>,
    on_over: Option<oneshot::Sender<OpenLink>>,
}

/// The link of a match that is over. It reads nothing more while the receipt is held.
pub type OpenLink = (LinkHandle<FromHost>, Receipt);

impl CoordinatorProxy {
    pub fn launch(
        game: &GameEntry,
        host: Host,
        joined: SeatedConnection,
        token_file: Option<TokenFile>,
        players: Vec<JoinMatch>,
    ) -> (MatchHandle, oneshot::Receiver<OpenLink>) {
        let (on_over, open_link) = oneshot::channel();
        let (on_end, report) = oneshot::channel();
        let proxy = Self::create(|context| {
            let mut proxy = Self {
                codec: game.codec,
                is_real_time: game.spec.is_real_time(),
                membership: Membership::new(host, joined.seated.id.clone(), token_file),
                players,
                link: None,
                status: LinkStatus::CONNECTED,
                outbox: Outbox::default(),
                names: Names::default(),
                actions: 0,
                accepted: None,
                explainer: None,
                forfeit: None,
                on_end: Some(on_end),
                on_over: Some(on_over),
            };
            proxy.on_seated(joined, context);
            proxy
        });
        (MatchHandle::new(proxy.recipient(), report), open_link)
    }

    fn on_seated(&mut self, joined: SeatedConnection, context: &mut Context<Self>) {
        if let Err(error) = self.membership.on_seated(&joined) {
            return self.interrupt(error);
        }
        let SeatedConnection { connection, seated, .. } = joined;
        let owner = Subscriber::new(context.address().recipient());
        self.link = Some(Link::start_client(connection, owner));
        self.names = seated.players.clone();
        self.outbox.on_reconnect();
        self.broadcast(&ToPlayer::Seated(Seated {
            id: seated.id.into(),
            options: AnyOptions::new(seated.options),
            viewer: seated.seat.into(),
            names: seated.players,
            coordinator: CoordinatorHandle::proxy(context.address().recipient())
                .wanting_output(true),
        }));
        self.set_status(LinkStatus::CONNECTED);
    }

    fn reconnect(&mut self, request: ToHost, attempt: u32, context: &mut Context<Self>) {
        self.set_status(LinkStatus {
            host: Presence::Gone,
            activity: Some(Activity::Retry(attempt)),
        });
        let joining = self.membership.reconnect(request, attempt).into_actor(self);
        context.spawn(joining.map(move |joined, this, context| {
            if this.on_end.is_none() {
                return;
            }
            let request = match joined {
                Ok(joined) => return this.on_seated(joined, context),
                Err(ConnectError::Refused(error)) => match error.code {
                    Code::Busy | Code::TooFast => this.membership.rejoin_request(),
                    // A connection that is lost before the start frees its seat.
                    Code::BadToken if this.accepted.is_none() => this.membership.join_request(),
                    _ => {
                        return this.interrupt(format!(
                            "the host is back, but without your place in match {} ({error}); join \
                             again if it is resumed",
                            this.membership.match_id
                        ));
                    }
                },
                Err(ConnectError::Tls(TlsError { cause, fix })) => {
                    return this.interrupt(format!("cannot reconnect to the host: {cause}; {fix}"));
                }
                Err(_) => this.membership.rejoin_request(),
            };
            this.reconnect(request, attempt.saturating_add(1), context);
        }));
    }

    fn on_message(&mut self, message: FromHost, receipt: Receipt) {
        match message {
            FromHost::Update(update) => self.on_update(*update),
            FromHost::Pong => self.flush_outbox(),
            FromHost::Presence(from_host::Presence { seat, name, state }) => {
                self.names.set(seat, Some(name.clone()));
                self.broadcast(&ToPlayer::Presence { seat, name, state });
            }
            FromHost::Rejected(from_host::Rejected { id, code, message }) => {
                let reason = match code {
                    Code::Stale => RejectReason::Stale,
                    Code::NotYourTurn => RejectReason::NotYourTurn,
                    _ => RejectReason::Illegal,
                };
                self.on_rejected(reason.reject(id, message));
            }
            FromHost::Over(from_host::Over { outcome, actions, .. }) => {
                self.actions = actions;
                if let Some((on_over, link)) = self.on_over.take().zip(self.link.take()) {
                    on_over.send((link, receipt)).ok();
                }
                self.end(End::over(outcome));
            }
            FromHost::Left => {
                self.membership.forget_token();
                self.end(End::Suspended);
            }
            FromHost::Error(error) => match error.code {
                Code::Replaced => self.interrupt("another `join` has taken over this seat"),
                Code::NoSuchMatch => self.end(End::Expired),
                Code::Busy => {
                    self.interrupt(format!("{error}; join again once it has been restarted"))
                }
                Code::BadMessage => self.on_rejected(Rejection::Request(error.message)),
                _ => {}
            },
            _ => {}
        }
    }

    fn on_update(&mut self, update: from_host::Update) {
        let observation = match self.codec.read_observation(&update) {
            Ok(observation) => observation,
            Err(why) => return self.on_unreadable(format!("an unknown view ({why})")),
        };
        self.outbox.on_update(&update);
        let from_host::Update { to_act, actions, accepted, forfeit, prompt, .. } = update;
        (self.actions, self.accepted) = (actions, Some(accepted));
        // A prompt that comes again after a reconnection may be answered already.
        let prompt = prompt.filter(|prompt| !self.outbox.holds_action(prompt.id));
        self.broadcast(&ToPlayer::Update(Update {
            observation,
            is_public: false,
            is_slow: false,
            encoding: None,
            clocks: None,
            forfeit: forfeit.map(|forfeit| (forfeit.seat, forfeit.cause)),
            to_act,
            actions,
            accepted,
            prompt: prompt
                .map(|it| Prompt { id: it.id, time_left: it.ms.map(Duration::from_millis) }),
        }));
        self.flush_outbox();
    }

    fn on_rejected(&mut self, rejection: Rejection) {
        self.outbox.clear();
        self.broadcast(&ToPlayer::Rejected(rejection));
    }

    fn on_unreadable(&mut self, what: impl Display) {
        self.interrupt(format!(
            "the host sent {what}; run the same version of playhouse on both sides"
        ));
    }

    fn broadcast(&self, message: &ToPlayer) {
        for JoinMatch { player, kind, .. } in &self.players {
            player.do_send(match (message.clone(), kind) {
                (ToPlayer::Update(update), JoinKind::Watch) => {
                    ToPlayer::Update(Update { prompt: None, ..update })
                }
                (other, _) => other,
            });
        }
    }

    fn send(&self, message: &ToHost) {
        if let Some(link) = &self.link {
            link.send(message);
        }
    }

    fn set_status(&mut self, status: LinkStatus) {
        if std::mem::replace(&mut self.status, status) != status {
            self.broadcast(&ToPlayer::Link(status));
        }
    }

    /// Keeps a request, and pings. The request is sent once the host shows that it is alive.
    fn submit(&mut self, request: ToHost) {
        self.outbox.put(request);
        if self.link.is_some() {
            self.set_status(LinkStatus { activity: Some(Activity::Checking), ..self.status });
            self.send(&ToHost::Ping);
        }
    }

    /// The host has just been heard from.
    fn flush_outbox(&mut self) {
        self.set_status(LinkStatus::CONNECTED);
        if let Some(request) = self.outbox.take_unsent() {
            self.send(&request);
        }
    }

    fn interrupt(&mut self, why: impl Display) {
        self.end(End::Interrupted(why.to_string()));
    }

    /// Only the first end counts.
    fn end(&mut self, mut end: End) {
        let Some(on_end) = self.on_end.take() else { return };
        match end {
            End::Suspended | End::Interrupted(_) => {
                end = self.membership.release_token_file().map_or_else(End::Interrupted, |()| end);
            }
            _ => self.membership.forget_token(),
        }
        if let Some(link) = self.link.take() {
            link.close();
        }
        self.broadcast(&end.last_message(self.actions));
        let report = Report::new(self.names.clone(), self.actions, end);
        let forfeits = self.forfeit.take().into_iter().collect();
        on_end.send(Report { forfeits, ..report }.into()).ok();
    }
}

impl Actor for CoordinatorProxy {
    type Context = Context<Self>;
}

impl Handler<FromLink<FromHost>> for CoordinatorProxy {
    type Result = ();

    fn handle(&mut self, message: FromLink<FromHost>, context: &mut Context<Self>) {
        if self.on_end.is_none() {
            return;
        }
        match message {
            FromLink::Received(Received { message: Ok(message), receipt, .. }) => {
                self.on_message(message, receipt)
            }
            FromLink::Received(Received { message: Err(bad), .. }) => {
                self.on_unreadable(format!("a message with {}", bad.problem));
            }
            FromLink::Presence(Presence::Gone) => {
                self.link = None;
                self.reconnect(self.membership.rejoin_request(), 1, context);
            }
            FromLink::Presence(host) => self.set_status(LinkStatus { host, ..self.status }),
            FromLink::Fault(_) => self.on_unreadable("a bad frame"),
        }
    }
}

impl Handler<FromPlayer> for CoordinatorProxy {
    type Result = ();

    fn handle(&mut self, FromPlayer { request, output, .. }: FromPlayer, _: &mut Context<Self>) {
        match request {
            Request::Act { id, action } => {
                let action = action.map_or_else(|invalid| invalid.text, |it| it.to_string());
                // Standard error stays on this machine.
                let note = output.and_then(|output| output.note);
                // An agent that was still thinking when it was prompted again answers twice.
                let is_repeat = self.accepted > Some(id) || self.outbox.holds_action(id);
                if self.is_real_time {
                    // An input is of no use later, and the host prompts again after a reconnection.
                    self.send(&ToHost::Act { id, action, note });
                    self.broadcast(&ToPlayer::InputAccepted);
                } else if !is_repeat {
                    self.submit(ToHost::Act { id, action, note });
                }
            }
            Request::Resign => self.submit(ToHost::Resign),
            Request::Claim => self.submit(ToHost::Claim),
            // All that a client can do for a failed agent is to resign, and to report why.
            Request::Forfeit(cause, mut explanation) => {
                if let Some(seat) = self.membership.seat.filter(|_| self.forfeit.is_none()) {
                    if let Some(explainer) = &self.explainer {
                        explainer(cause, &mut explanation);
                    }
                    self.forfeit = Some(ForfeitRecord { seat, cause, explanation: *explanation });
                    self.submit(ToHost::Resign);
                }
            }
            Request::SetExplainer(explainer) => self.explainer = Some(explainer),
            Request::GameFailed(panic) => self.interrupt(format!("the game failed: {panic}")),
            Request::HostFailed(why) => self.interrupt(why),
            // Only the host controls the clock, and only it keeps records.
            Request::HoldClock
            | Request::RunClock
            | Request::UsedHint
            | Request::Pause
            | Request::Resume
            | Request::Presence(_) => {}
        }
    }
}

impl Handler<Control> for CoordinatorProxy {
    type Result = ();

    fn handle(&mut self, control: Control, context: &mut Context<Self>) {
        self.end(End::Suspended);
        if matches!(control, Control::Close) {
            context.stop();
        }
    }
}

use actix::{Actor, ActorContext, AsyncContext, Context, Handler};
use serde::Serialize;

use crate::journal::Token;
use crate::model::{Game, Presence, Viewer};
use crate::runtime::{
    CoordinatorHandle, InvalidAction, LeaveReason, Panic, RejectReason, Request, Seated, ToPlayer,
    Update, catch_panic,
};
use crate::wire::from_host::{self, Briefing, Signal};
use crate::wire::{Code, FromLink, LinkHandle, Receipt, Received, Subscriber, ToHost};

/// A client on its way into a match.
pub struct Peer {
    pub link: LinkHandle<ToHost>,
    pub wants_legal: bool,
    /// None for a spectator.
    pub token: Option<Token>,
    /// For its `join` or `watch`.
    pub receipt: Receipt,
}

/// What is behind a link.
pub enum Client {
    /// With its token, unless it watches, and the receipt for its `join` or `watch`.
    Socket(Option<Token>, Receipt),
    Child(Briefing),
}

/// Plays a seat, or watches, for a client behind a link: it translates, and decides nothing.
pub struct Remote<G: Game> {
    link: LinkHandle<ToHost>,
    wants_legal: bool,
    /// These two wait for `seated`.
    token: Option<Token>,
    briefing: Option<Briefing>,
    /// Present from `Seated` until the match lets it go.
    seated: Option<(Viewer, CoordinatorHandle<G>)>,
    /// The request whose answer the link waits for.
    awaited: Option<(Awaited, Receipt)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaited {
    Seat,
    Action(u64),
    Forfeit,
}

impl<G: Game> Remote<G> {
    pub fn new(link: LinkHandle<ToHost>, wants_legal: bool, client: Client) -> Self {
        let (token, briefing, awaited) = match client {
            Client::Socket(token, receipt) => (token, None, Some((Awaited::Seat, receipt))),
            Client::Child(briefing) => (None, Some(briefing), None),
        };
        Self { link, wants_legal, token, briefing, seated: None, awaited }
    }

    fn send(&self, message: &impl Serialize) {
        self.link.send(message);
    }

    /// Refuses the awaited request, and lets the link read on.
    fn refuse(&mut self, message: &impl Serialize) {
        self.send(message);
        self.awaited = None;
    }

    /// Lets the link read on, after a request that had its effect.
    fn confirm(&mut self) {
        if let Some((_, receipt)) = self.awaited.take() {
            receipt.accept();
        }
    }

    fn say(&self, request: Request<G>) {
        if let Some((_, coordinator)) = &self.seated {
            coordinator.say(request);
        }
    }

    fn sit(&mut self, seated: Seated<G>, context: &mut Context<Self>) {
        let Seated { id, options, viewer, names, coordinator } = seated;
        self.link.route_to(Subscriber::new(context.address().recipient()));
        let token = self.token.take().map(|token| token.as_str().into());
        let briefing = self.briefing.take();
        self.send(&from_host::Seated {
            id: id.to_string(),
            game: G::NAME.into(),
            options,
            seat: viewer.seat(),
            token,
            players: names,
            briefing,
        });
        self.seated = Some((viewer, coordinator));
        self.confirm();
    }

    fn update(&mut self, update: Update<G>) {
        let Update { view, events, forfeit, to_act, actions, accepted, prompt, .. } = update;
        let legal = || G::legal(&view).iter().map(ToString::to_string).collect();
        let prompt = prompt.map(|prompt| from_host::Prompt {
            id: prompt.id,
            legal: self.wants_legal.then(legal),
            ms: prompt.time_left.map(|left| left.as_millis() as u64),
        });
        let forfeit = forfeit.map(|(seat, cause)| from_host::Forfeited { seat, cause });
        self.send(&from_host::Update { view, events, to_act, actions, accepted, forfeit, prompt });

        let viewer = self.seated.as_ref().map(|(viewer, _)| *viewer);
        let is_out = forfeit.is_some_and(|forfeit| viewer == Some(Viewer::Seat(forfeit.seat)));
        match self.awaited {
            Some((Awaited::Action(_), _)) if is_out => self.confirm(),
            Some((Awaited::Action(id), _)) if G::TICK.is_none() && accepted > id => self.confirm(),
            Some((Awaited::Forfeit, _)) if forfeit.is_some() => self.confirm(),
            _ => {}
        }
    }

    /// Sends the client back to the lobby, with a last message.
    fn finish(&mut self, message: &impl Serialize) {
        self.seated = None;
        self.link.end_route();
        self.send(message);
        self.confirm();
    }

    fn dismiss(&mut self, dismissal: LeaveReason) {
        match dismissal {
            LeaveReason::Left => self.finish(&Signal::Left),
            LeaveReason::BadToken => {
                self.refuse(&Code::BadToken.because("that token holds no seat"))
            }
            LeaveReason::Replaced => {
                self.finish(&Code::Replaced.because("another link came with this seat's token"));
                self.link.close();
            }
            LeaveReason::Expired => {
                self.finish(&Code::NoSuchMatch.because("the match expired before it was filled"));
            }
            LeaveReason::Interrupted => {
                self.send(&Code::Busy.because("the host cannot write the match's journal"));
                self.dismiss(LeaveReason::Suspended);
            }
            LeaveReason::Suspended => {
                self.finish(&Signal::Suspended);
                self.link.close();
            }
        }
    }

    fn pass_on(&mut self, message: ToHost, receipt: Receipt) {
        let (awaited, request) = match message {
            _ if self.seated.is_none() => {
                return self.send(&Code::BadMessage.because("this link is no longer in a match"));
            }
            ToHost::Act { id, action: text } => {
                let parsed = text.parse::<G::Action>().map_err(|why| why.to_string());
                let action = parsed.map_err(|reason| InvalidAction { text, reason });
                (Awaited::Action(id), Request::Act { id, action })
            }
            ToHost::Resign => (Awaited::Forfeit, Request::Resign),
            ToHost::Claim => (Awaited::Forfeit, Request::Claim),
            _ => return,
        };
        self.awaited = Some((awaited, receipt));
        self.say(request);
    }

    fn report(&self, handled: Result<(), Panic>) {
        if let Err(panic) = handled {
            self.say(Request::GameFailed(panic));
        }
    }
}

impl<G: Game> Actor for Remote<G> {
    type Context = Context<Self>;

    fn stopped(&mut self, _: &mut Context<Self>) {
        if matches!(self.awaited, Some((Awaited::Seat, _))) {
            self.refuse(&Code::NoSuchMatch.because("that match has just closed"));
        }
    }
}

impl<G: Game> Handler<ToPlayer<G>> for Remote<G> {
    type Result = ();

    fn handle(&mut self, message: ToPlayer<G>, context: &mut Context<Self>) {
        let handled = catch_panic(|| match message {
            ToPlayer::Seated(seated) => self.sit(seated, context),
            ToPlayer::Presence { seat, name, state } => {
                self.send(&from_host::Presence { seat, name, state });
            }
            ToPlayer::Update(update) => self.update(update),
            ToPlayer::InputAccepted => self.confirm(),
            ToPlayer::Rejected(rejected) => {
                let code = match rejected.refusal {
                    RejectReason::Stale => Code::Stale,
                    RejectReason::NotYourTurn => Code::NotYourTurn,
                    RejectReason::Illegal => Code::Illegal,
                };
                self.refuse(&from_host::Rejected {
                    id: rejected.id,
                    code,
                    message: rejected.message,
                });
            }
            ToPlayer::Declined(reason) => self.refuse(&Code::BadMessage.because(reason)),
            ToPlayer::Over(over) => {
                self.finish(&from_host::Over { outcome: over.outcome, actions: over.actions });
            }
            ToPlayer::Removed(dismissal) => self.dismiss(dismissal),
            ToPlayer::Link(_) => {}
        });
        self.report(handled);
    }
}

impl<G: Game> Handler<FromLink<ToHost>> for Remote<G> {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(Received { message: Ok(message), receipt, .. }) => {
                let handled = catch_panic(|| self.pass_on(message, receipt));
                self.report(handled);
            }
            FromLink::Presence(state) => {
                self.say(Request::Presence(state));
                if state == Presence::Gone {
                    context.stop();
                }
            }
            // These go to the link's home.
            FromLink::Received(_) | FromLink::Fault(_) => {}
        }
    }
}

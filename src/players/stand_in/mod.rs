//! The coordinator's place, at a guest: it speaks to the real one through a link.

mod hearing;
mod relinking;

use actix::{Actor, ActorContext, Context, Handler, Recipient};
use tokio::sync::oneshot;

use super::{Host, Visit};
use crate::journal::{ForfeitRecord, TokenFile};
use crate::model::{Game, Names, Presence, Seat};
use crate::runtime::{
    Activity, Control, End, Explainer, FromPlayer, InvalidAction, LinkStatus, Report, Request,
    ToPlayer, Update,
};
use crate::wire::{FromHost, LinkHandle, ToHost};

/// Stands in for a coordinator that is far away, and hides lost links from its player: each
/// action is kept until the host has settled it.
pub struct CoordinatorProxy<G: Game> {
    host: Host,
    player: Option<Recipient<ToPlayer<G>>>,
    /// Hears what the player hears, and is never prompted.
    onlooker: Option<Recipient<ToPlayer<G>>>,
    /// Until the actor has started.
    first_visit: Option<Visit>,
    link: Option<LinkHandle<FromHost>>,
    status: LinkStatus,
    id: String,
    /// None for a spectator, as is the token.
    seat: Option<Seat>,
    token: Option<String>,
    token_file: Option<TokenFile>,
    names: Names,
    actions: u64,
    /// How many of the seat's actions the host has confirmed. None until the match has started.
    accepted: Option<u64>,
    outgoing: Option<Outgoing>,
    explainer: Option<Explainer>,
    /// The failure of its agent, if there was one.
    forfeits: Vec<ForfeitRecord>,
    report: Option<Report>,
    awaiting_end: Vec<oneshot::Sender<Report>>,
}

/// A request that the host has not settled.
struct Outgoing {
    message: ToHost,
    is_sent: bool,
}

impl<G: Game> CoordinatorProxy<G> {
    pub fn new(
        host: Host,
        visit: Visit,
        token_file: Option<TokenFile>,
        player: Option<Recipient<ToPlayer<G>>>,
        onlooker: Option<Recipient<ToPlayer<G>>>,
    ) -> Self {
        Self {
            host,
            player,
            onlooker,
            link: None,
            status: LinkStatus { host: Presence::Connected, activity: None },
            id: visit.seated.id.clone(),
            seat: None,
            token: None,
            token_file,
            names: Names::default(),
            actions: 0,
            accepted: None,
            outgoing: None,
            explainer: None,
            forfeits: Vec::new(),
            report: None,
            awaiting_end: Vec::new(),
            first_visit: Some(visit),
        }
    }

    fn tell(&self, message: ToPlayer<G>) {
        if let Some(onlooker) = &self.onlooker {
            onlooker.do_send(match message.clone() {
                ToPlayer::Update(update) => ToPlayer::Update(Update { prompt: None, ..update }),
                other => other,
            });
        }
        if let Some(player) = &self.player {
            player.do_send(message);
        }
    }

    fn send(&self, message: &ToHost) {
        if let Some(link) = &self.link {
            link.send(message);
        }
    }

    fn set_status(&mut self, host: Presence, activity: Option<Activity>) {
        let status = LinkStatus { host, activity };
        if std::mem::replace(&mut self.status, status) != status {
            self.tell(ToPlayer::Link(status));
        }
    }

    /// Keeps a request, and pings. The request goes out once the host shows that it is alive.
    fn submit(&mut self, message: ToHost) {
        self.outgoing = Some(Outgoing { message, is_sent: false });
        if self.link.is_some() {
            self.set_status(self.status.host, Some(Activity::Checking));
            self.send(&ToHost::Ping);
        }
    }

    fn is_sending(&self, action: u64) -> bool {
        matches!(self.outgoing, Some(Outgoing { message: ToHost::Act { id, .. }, .. }) if id == action)
    }

    /// The host has just been heard from.
    fn send_outgoing(&mut self) {
        self.set_status(Presence::Connected, None);
        if let Some(outgoing) = self.outgoing.take_if(|outgoing| !outgoing.is_sent) {
            self.send(&outgoing.message);
            self.outgoing = Some(Outgoing { is_sent: true, ..outgoing });
        }
    }

    /// Only the first end counts.
    fn end(&mut self, end: End) {
        if self.report.is_none() {
            if let Some(token_file) = self.token_file.take()
                && !matches!(end, End::Suspended | End::Interrupted(_))
            {
                token_file.forget();
            }
            self.link.take().inspect(|link| link.close());
            let forfeits = std::mem::take(&mut self.forfeits);
            let report =
                Report { forfeits, ..Report::secondhand(self.names.clone(), self.actions, end) };
            self.tell(report.farewell());
            self.report = Some(report);
        }
        self.answer_askers();
    }

    fn answer_askers(&mut self) {
        if let Some(report) = &self.report {
            for asker in self.awaiting_end.drain(..) {
                asker.send(report.clone()).ok();
            }
        }
    }
}

impl<G: Game> Actor for CoordinatorProxy<G> {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        if let Some(visit) = self.first_visit.take() {
            self.relink(visit, context);
        }
    }
}

impl<G: Game> Handler<FromPlayer<G>> for CoordinatorProxy<G> {
    type Result = ();

    fn handle(&mut self, FromPlayer { request, .. }: FromPlayer<G>, _: &mut Context<Self>) {
        match request {
            Request::Act { id, action } if G::TICK.is_some() => {
                // It is of no use later, and the host prompts again after a lost link.
                self.send(&ToHost::Act { id, action: in_notation::<G>(action) });
                self.player.iter().for_each(|player| player.do_send(ToPlayer::InputAccepted));
            }
            // An agent that was still thinking when it was prompted again answers twice.
            Request::Act { id, .. } if self.accepted > Some(id) || self.is_sending(id) => {}
            Request::Act { id, action } => {
                self.submit(ToHost::Act { id, action: in_notation::<G>(action) });
            }
            Request::Resign => self.submit(ToHost::Resign),
            Request::Claim => self.submit(ToHost::Claim),
            // All that a guest can do for a failed agent is to resign, and to tell its owner why.
            Request::Forfeit(cause, mut explanation) => {
                if let Some(seat) = self.seat.filter(|_| self.forfeits.is_empty()) {
                    self.explainer.iter().for_each(|explainer| explainer(cause, &mut explanation));
                    self.forfeits.push(ForfeitRecord { seat, cause, explanation: *explanation });
                    self.submit(ToHost::Resign);
                }
            }
            Request::Explainer(explainer) => self.explainer = Some(explainer),
            Request::GameFailed(panic) => {
                self.end(End::Interrupted(format!("the game failed: {panic}")))
            }
            // The host keeps the clock, and trusts no guest with it.
            Request::HoldClock | Request::RunClock | Request::Pause(_) | Request::Presence(_) => {}
        }
    }
}

fn in_notation<G: Game>(action: Result<G::Action, InvalidAction>) -> String {
    action.map_or_else(|invalid| invalid.text, |action| action.to_string())
}

impl<G: Game> Handler<Control> for CoordinatorProxy<G> {
    type Result = ();

    fn handle(&mut self, control: Control, context: &mut Context<Self>) {
        match control {
            Control::AwaitEnd(asker) => {
                self.awaiting_end.push(asker);
                self.answer_askers();
            }
            Control::Suspend => self.end(End::Suspended),
            Control::Close => {
                self.end(End::Suspended);
                context.stop();
            }
        }
    }
}

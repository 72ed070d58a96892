use std::sync::Arc;

use actix::{Actor, ActorContext, Addr, AsyncContext, Context, Handler};

use super::Child;
use super::process::News;
use crate::journal::Explanation;
use crate::model::{Forfeit, Game, Viewer};
use crate::players::{Client, Remote};
use crate::runtime::{
    CoordinatorHandle, FromPlayer, RejectReason, Rejected, Request, Seated, SessionId, ToPlayer,
    Update,
};
use crate::wire::from_host::Briefing;

/// Holds one seat for a child process. It keeps the clock stopped while the child starts, passes
/// everything through a [`Remote`] after that, and turns the child's failures into forfeits.
pub struct ProcessPlayer<G: Game> {
    child: Child,
    stage: Stage<G>,
    seated: Option<(Viewer, CoordinatorHandle<G>)>,
    /// A failure that came before the seat did.
    failure: Option<Request<G>>,
    /// What the child last played, to explain a refusal.
    last_action: Option<String>,
}

enum Stage<G: Game> {
    Starting { briefing: Briefing, held: Vec<ToPlayer<G>> },
    Playing(Addr<Remote<G>>),
}

impl<G: Game> ProcessPlayer<G> {
    pub fn new(child: Child, briefing: Briefing) -> Self {
        let stage = Stage::Starting { briefing, held: Vec::new() };
        Self { child, stage, seated: None, failure: None, last_action: None }
    }

    fn say(&mut self, request: Request<G>) {
        match &self.seated {
            Some((_, coordinator)) => coordinator.say(request),
            None if matches!(request, Request::Forfeit(..)) => self.failure = Some(request),
            None => {}
        }
    }

    fn pass_on(&mut self, message: ToPlayer<G>) {
        match &mut self.stage {
            Stage::Playing(remote) => remote.do_send(message),
            Stage::Starting { held, .. } => {
                held.push(message);
                self.say(Request::HoldClock);
            }
        }
    }

    /// `refusal` is the last that the child got, which may be why it then runs out of time.
    fn bear_witness(&mut self, refusal: Option<String>) {
        let stderr = self.child.stderr();
        self.say(Request::Explainer(Arc::new(move |cause, explanation| {
            explanation.stderr = stderr();
            explanation.hint = explanation.hint.take().or(hint(cause).map(Into::into));
            if cause == Forfeit::Timeout {
                explanation.reason = explanation.reason.take().or(refusal.clone());
            }
        })));
    }

    fn sit(&mut self, seated: Seated<G>, context: &mut Context<Self>) {
        // A guest is seated again after each lost link, which the child need not know.
        if self.seated.replace((seated.viewer, seated.coordinator.clone())).is_some() {
            return;
        }
        self.bear_witness(None);
        if let Some(failure) = self.failure.take() {
            self.say(failure);
        }
        let coordinator =
            CoordinatorHandle::new(SessionId::default(), context.address().recipient());
        self.pass_on(ToPlayer::Seated(Seated { coordinator, ..seated }));
    }
}

fn hint(cause: Forfeit) -> Option<&'static str> {
    match cause {
        Forfeit::Timeout => Some(
            "answer each prompt in time with its `id`, and flush standard output after every line",
        ),
        Forfeit::Illegal => Some("play one of the prompt's `legal` actions"),
        Forfeit::Resigned | Forfeit::Crash | Forfeit::Disconnected => None,
    }
}

// Actix asks for it, and nothing here is ever pinned.
impl<G: Game> Unpin for ProcessPlayer<G> {}

impl<G: Game> Actor for ProcessPlayer<G> {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.child.attach(context.address().recipient());
    }
}

impl<G: Game> Handler<ToPlayer<G>> for ProcessPlayer<G> {
    type Result = ();

    fn handle(&mut self, message: ToPlayer<G>, context: &mut Context<Self>) {
        let own = self.seated.as_ref().and_then(|(viewer, _)| viewer.seat());
        match message {
            ToPlayer::Seated(seated) => self.sit(seated, context),
            // Only a far host rejects it. A local one has made the seat forfeit instead.
            ToPlayer::Rejected(rejected) if rejected.refusal == RejectReason::Illegal => {
                let (received, reason) = (self.last_action.take(), Some(rejected.message));
                let explanation = Explanation { received, reason, ..Explanation::default() };
                self.say(Request::Forfeit(Forfeit::Illegal, Box::new(explanation)));
            }
            ToPlayer::Update(Update { forfeit: Some((seat, _)), .. }) if Some(seat) == own => {
                drop(self.child.dismiss());
                context.stop();
            }
            ToPlayer::Rejected(rejected) => {
                let Rejected { id, message, .. } = &rejected;
                self.bear_witness(Some(format!("its `act` with id {id} was refused: {message}")));
                self.pass_on(ToPlayer::Rejected(rejected));
            }
            ToPlayer::Removed(_) => context.stop(),
            // The remote hears of it before the child hears that it may leave.
            ToPlayer::Over(_) => match &self.stage {
                Stage::Playing(remote) => {
                    let (told, child) = (remote.send(message), self.child.clone());
                    actix::spawn(async move { (told.await, child) });
                    context.stop();
                }
                Stage::Starting { .. } => context.stop(),
            },
            other => self.pass_on(other),
        }
    }
}

impl<G: Game> Handler<FromPlayer<G>> for ProcessPlayer<G> {
    type Result = ();

    fn handle(&mut self, FromPlayer { request, .. }: FromPlayer<G>, _: &mut Context<Self>) {
        if let Request::Act { action, .. } = &request {
            self.last_action =
                Some(action.as_ref().map_or_else(|it| it.text.clone(), ToString::to_string));
        }
        // A child is never merely away: its process will say why its link has gone.
        if !matches!(request, Request::Presence(_)) {
            self.say(request);
        }
    }
}

impl<G: Game> Handler<News> for ProcessPlayer<G> {
    type Result = ();

    fn handle(&mut self, news: News, _: &mut Context<Self>) {
        match (news, &mut self.stage) {
            (News::Failed(failure), _) => {
                let (cause, explanation) = failure.explain();
                self.say(Request::Forfeit(cause, Box::new(explanation)));
            }
            (News::Ready { link, wants_legal }, Stage::Starting { briefing, held }) => {
                let remote =
                    Remote::new(link, wants_legal, Client::Child(briefing.clone())).start();
                held.drain(..).for_each(|message| remote.do_send(message));
                self.stage = Stage::Playing(remote);
                self.say(Request::RunClock);
            }
            (News::Ready { .. }, Stage::Playing(_)) => {}
        }
    }
}

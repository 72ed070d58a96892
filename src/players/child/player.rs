use std::sync::Arc;

use actix::{
    Actor, ActorContext, ActorFutureExt, Addr, AsyncContext, Context, Handler, WrapFuture,
};
use tokio::time::timeout;

use super::Child;
use super::process::ProcessStatus;
use super::retries::Retries;
use crate::erased::AnyAction;
use crate::journal::{AgentOutput, Explanation};
use crate::model::{Forfeit, Viewer};
use crate::players::{Remote, RemoteGame};
use crate::runtime::{
    CoordinatorHandle, FromPlayer, InvalidAction, RejectReason, Rejection, Request, Seated,
    ToPlayer, catch_panic,
};
use crate::wire::Barrier;
use crate::wire::from_host::AgentSetup;

/// Plays one seat for a child process. It holds the clock while the child starts, passes everything
/// through a [`Remote`] after that, and turns the child's failures into forfeits.
pub struct ProcessPlayer {
    game: Arc<dyn RemoteGame>,
    child: Child,
    phase: Phase,
    seated: Option<(Viewer, CoordinatorHandle)>,
    /// A failure that came before the seat did.
    early_failure: Option<Request>,
    /// What the child last played, to explain a rejection.
    last_action: Option<String>,
    retries: Retries,
    /// Whether the child may still be busy with the end of its last match.
    is_finishing: bool,
}

enum Phase {
    Starting { setup: AgentSetup, queued: Vec<ToPlayer> },
    Playing(Addr<Remote>),
}

impl ProcessPlayer {
    pub fn new(game: Arc<dyn RemoteGame>, child: Child, setup: AgentSetup, retries: u8) -> Self {
        let retries = Retries::new(retries, game.spec().is_real_time());
        let phase = Phase::Starting { setup, queued: Vec::new() };
        Self {
            game,
            child,
            phase,
            seated: None,
            early_failure: None,
            last_action: None,
            retries,
            is_finishing: false,
        }
    }

    fn request(&mut self, request: Request) {
        match &self.seated {
            Some((_, coordinator)) => coordinator.send(request),
            None if matches!(request, Request::Forfeit(..) | Request::HostFailed(_)) => {
                self.early_failure = Some(request);
            }
            None => {}
        }
    }

    fn forward(&mut self, message: ToPlayer) {
        match &mut self.phase {
            Phase::Playing(remote) => remote.do_send(message),
            Phase::Starting { queued, .. } => queued.push(message),
        }
        if !self.is_ready() {
            self.request(Request::HoldClock);
        }
    }

    fn is_ready(&self) -> bool {
        matches!(self.phase, Phase::Playing(_)) && !self.is_finishing
    }

    fn run_clock_if_ready(&mut self) {
        if self.is_ready() {
            self.request(Request::RunClock);
        }
    }

    /// Forgets the output of the child's last match. Where output is kept, that includes what the
    /// child has yet to write about its end.
    fn forget_last_match(&mut self, wants_output: bool, context: &mut Context<Self>) {
        self.child.tail().clear();
        if !wants_output {
            return;
        }
        let idle = self.child.tail().clear_when_idle();
        self.is_finishing = true;
        // A child that has stopped reading never comes to the barrier.
        context.spawn(timeout(Barrier::TIMEOUT, idle).into_actor(self).map(|_, this, _| {
            this.is_finishing = false;
            this.run_clock_if_ready();
        }));
    }

    fn on_act(
        &mut self,
        id: u64,
        action: Result<AnyAction, InvalidAction>,
        mut output: Option<Box<AgentOutput>>,
    ) {
        if self.retries.is_answer(id) {
            let note = output.as_ref().and_then(|output| output.note.as_deref());
            match catch_panic(|| self.retries.reject(&action, note)) {
                Ok(None) => {}
                Ok(Some(reason)) => {
                    self.set_explainer(None);
                    let rejection = RejectReason::Illegal.reject(id, reason);
                    return self.forward(ToPlayer::Rejected(rejection));
                }
                Err(panic) => return self.request(Request::GameFailed(panic)),
            }
            let rejected = self.retries.rejected();
            self.retries.on_answer();
            if rejected.is_some() {
                output.get_or_insert_default().add_rejected(rejected);
                self.set_explainer(None);
            }
        }
        self.last_action =
            Some(action.as_ref().map_or_else(|it| it.text.clone(), ToString::to_string));
        let Some((_, coordinator)) = &self.seated else { return };
        if coordinator.wants_output() {
            self.child.tail().take_new(&mut output);
        }
        coordinator.send_with(Request::Act { id, action }, output);
    }

    /// `rejection` is the last that the child got, which may be why it then runs out of time.
    fn set_explainer(&mut self, rejection: Option<String>) {
        let (explain, rejected) = (self.child.explainer(), self.retries.rejected());
        self.request(Request::SetExplainer(Arc::new(move |cause, explanation| {
            explanation.rejected = explanation.rejected.take().or(rejected.clone());
            explanation.hint = explanation.hint.take().or(hint(cause).map(Into::into));
            explain(explanation);
            if cause == Forfeit::Timeout {
                explanation.reason = explanation.reason.take().or(rejection.clone());
            }
        })));
    }

    fn on_seated(&mut self, seated: Seated, context: &mut Context<Self>) {
        // A client is seated again after each reconnection, which the child need not know.
        if self.seated.replace((seated.viewer, seated.coordinator.clone())).is_some() {
            return;
        }
        if self.child.begin_match() {
            self.forget_last_match(seated.coordinator.wants_output(), context);
        }
        self.set_explainer(None);
        if let Some(failure) = self.early_failure.take() {
            self.request(failure);
        }
        let coordinator = CoordinatorHandle::proxy(context.address().recipient());
        self.forward(ToPlayer::Seated(Seated { coordinator, ..seated }));
    }

    fn on_rejected(&mut self, rejection: Rejection) {
        match &rejection {
            // Only a remote host rejects it. A local one has made the seat forfeit instead.
            Rejection::Action { reason: RejectReason::Illegal, message, .. } => {
                let (received, reason) = (self.last_action.take(), Some(message.clone()));
                let explanation = Explanation { received, reason, ..Explanation::default() };
                return self.request(Request::Forfeit(Forfeit::Illegal, Box::new(explanation)));
            }
            Rejection::Action { id, message, .. } => {
                self.set_explainer(Some(format!("its `act` with id {id} was refused: {message}")));
            }
            Rejection::Request(_) => {}
        }
        self.forward(ToPlayer::Rejected(rejection));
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

impl Actor for ProcessPlayer {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.child.subscribe(context.address().recipient());
    }
}

impl Handler<ToPlayer> for ProcessPlayer {
    type Result = ();

    fn handle(&mut self, message: ToPlayer, context: &mut Context<Self>) {
        let viewer = self.seated.as_ref().map_or(Viewer::Spectator, |(viewer, _)| *viewer);
        if let ToPlayer::Update(update) = &message {
            self.retries.on_update(update);
        }
        match message {
            ToPlayer::Seated(seated) => self.on_seated(seated, context),
            ToPlayer::Rejected(rejection) => self.on_rejected(rejection),
            ToPlayer::Update(update) if update.is_forfeit_of(viewer) => {
                drop(self.child.stop());
                context.stop();
            }
            ToPlayer::Removed(_) => context.stop(),
            ToPlayer::Over(_) => {
                // The child must be sent `over` before its input closes.
                if let Phase::Playing(remote) = &self.phase {
                    let (sent, child) = (remote.send(message), self.child.clone());
                    actix::spawn(async move { (sent.await, child) });
                }
                context.stop();
            }
            other => self.forward(other),
        }
    }
}

impl Handler<FromPlayer> for ProcessPlayer {
    type Result = ();

    fn handle(&mut self, FromPlayer { request, output, .. }: FromPlayer, _: &mut Context<Self>) {
        match request {
            Request::Act { id, action } => self.on_act(id, action, output),
            // A child cannot reconnect. Its process reports why the link has closed.
            Request::Presence(_) => {}
            other => self.request(other),
        }
    }
}

impl Handler<ProcessStatus> for ProcessPlayer {
    type Result = ();

    fn handle(&mut self, status: ProcessStatus, _: &mut Context<Self>) {
        match (status, &mut self.phase) {
            (ProcessStatus::Failed(failure), _) => {
                let (cause, explanation) = failure.explain();
                self.request(Request::Forfeit(cause, Box::new(explanation)));
            }
            (ProcessStatus::HostFailed(fault), _) => {
                self.request(Request::HostFailed(fault.to_string()));
            }
            (ProcessStatus::Ready { link, wants }, Phase::Starting { setup, queued }) => {
                let remote = Remote::for_child(Arc::clone(&self.game), link, wants, setup.clone());
                let remote = remote.start();
                for message in queued.drain(..) {
                    remote.do_send(message);
                }
                self.phase = Phase::Playing(remote);
                self.run_clock_if_ready();
            }
            (ProcessStatus::Ready { .. }, Phase::Playing(_)) => {}
        }
    }
}

//! A player that starts only when its match does, and its host has room for it.

use std::pin::Pin;
use std::sync::Arc;

use actix::{
    Actor, ActorContext, ActorFutureExt, AsyncContext, Context, Handler, Recipient, WrapFuture,
};
use futures_util::FutureExt;
use futures_util::future::Shared;
use tokio::sync::OwnedSemaphorePermit;

use crate::model::Viewer;
use crate::runtime::{CoordinatorHandle, Request, ToPlayer};

type Permits = Arc<[OwnedSemaphorePermit]>;

/// Waits once for the permits that all of one match's programs need, and holds them until its last
/// clone is dropped.
#[derive(Clone)]
pub struct StartGate(Shared<Pin<Box<dyn Future<Output = Permits> + Send>>>);

impl StartGate {
    /// `acquire` is first polled when the match starts.
    pub fn new(acquire: impl Future<Output = Vec<OwnedSemaphorePermit>> + Send + 'static) -> Self {
        let acquire: Pin<Box<dyn Future<Output = _> + Send>> = Box::pin(acquire.map(Permits::from));
        Self(acquire.shared())
    }
}

/// Holds a seat and its clock until the real player has been started, then forwards to it.
pub struct DeferredPlayer {
    gate: StartGate,
    /// None once the match has started.
    start: Option<Box<dyn FnOnce() -> Recipient<ToPlayer>>>,
    player: Option<Recipient<ToPlayer>>,
    seated: Option<(Viewer, CoordinatorHandle)>,
    queued: Vec<ToPlayer>,
}

impl DeferredPlayer {
    pub fn new(gate: StartGate, start: impl FnOnce() -> Recipient<ToPlayer> + 'static) -> Self {
        Self { gate, start: Some(Box::new(start)), player: None, seated: None, queued: Vec::new() }
    }

    fn start_when_allowed(&mut self, context: &mut Context<Self>) {
        let Some(start) = self.start.take() else { return };
        context.spawn(self.gate.0.clone().into_actor(self).map(|_, this, _| {
            let player = this.player.insert(start());
            for message in this.queued.drain(..) {
                player.do_send(message);
            }
        }));
    }
}

impl Actor for DeferredPlayer {
    type Context = Context<Self>;
}

impl Handler<ToPlayer> for DeferredPlayer {
    type Result = ();

    fn handle(&mut self, message: ToPlayer, context: &mut Context<Self>) {
        match (&message, &self.seated) {
            (ToPlayer::Seated(seated), _) => {
                self.seated = Some((seated.viewer, seated.coordinator.clone()))
            }
            (ToPlayer::Update(update), Some((viewer, _))) if update.is_forfeit_of(*viewer) => {
                context.stop()
            }
            // A match that is restored after its end has nobody to act, and starts no program.
            (ToPlayer::Update(update), Some((_, coordinator))) if !update.to_act.is_empty() => {
                if self.player.is_none() && update.prompt.is_some() {
                    coordinator.send(Request::HoldClock);
                }
                self.start_when_allowed(context);
            }
            // Players may come and go without limit before the start.
            (ToPlayer::Presence { seat, .. }, _) => {
                self.queued.retain(
                    |old| !matches!(old, ToPlayer::Presence { seat: it, .. } if it == seat),
                );
            }
            (ToPlayer::Over(_) | ToPlayer::Removed(_), _) => context.stop(),
            _ => {}
        }
        match &self.player {
            Some(player) => player.do_send(message),
            None => self.queued.push(message),
        }
    }
}

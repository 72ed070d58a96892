use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use actix::{Actor, ActorContext, Context, Handler};

use super::Pool;
use crate::journal::Explanation;
use crate::model::{self, Agent, Forfeit, Game, Rng, Viewer};
use crate::runtime::{CoordinatorHandle, Prompt, Request, ToPlayer, Update, catch_panic};

/// Plays a seat with a built-in agent.
pub struct Computer<G: Game> {
    mind: Arc<Mutex<Mind<G>>>,
    /// None for a cheap agent, which answers in place.
    pool: Option<Pool>,
    stop: Arc<AtomicBool>,
    seated: Option<(Viewer, CoordinatorHandle<G>)>,
}

struct Mind<G: Game> {
    agent: Box<dyn Agent<G>>,
    context: model::Context,
}

impl<G: Game> Computer<G> {
    pub fn new(agent: Box<dyn Agent<G>>, rng: Rng, pool: Option<Pool>) -> Self {
        let context = model::Context::new(rng);
        let stop = context.stop_flag();
        Self { mind: Arc::new(Mutex::new(Mind { agent, context })), pool, stop, seated: None }
    }

    fn answer(&self, view: Arc<G::View>, prompt: Prompt, coordinator: &CoordinatorHandle<G>) {
        let Some(pool) = &self.pool else { return think(&self.mind, &view, prompt, coordinator) };
        let (mind, coordinator, is_timed) =
            (self.mind.clone(), coordinator.clone(), prompt.time_left.is_some());
        if is_timed {
            coordinator.say(Request::HoldClock);
        }
        pool.run(move || {
            if is_timed {
                coordinator.say(Request::RunClock);
            }
            think(&mind, &view, prompt, &coordinator);
        });
    }
}

fn think<G: Game>(
    mind: &Mutex<Mind<G>>,
    view: &G::View,
    prompt: Prompt,
    coordinator: &CoordinatorHandle<G>,
) {
    let Ok(mut mind) = mind.lock() else { return };
    let Mind { agent, context } = &mut *mind;
    if !context.should_stop() {
        // So that a match which was resumed goes on as it would have.
        context.rng().seek(prompt.id as u32);
        coordinator.say(match catch_panic(|| agent.act(view, context)) {
            Ok(action) => Request::Act { id: prompt.id, action: Ok(action) },
            Err(panic) => {
                let explanation =
                    Explanation { reason: Some(panic.to_string()), ..Explanation::default() };
                Request::Forfeit(Forfeit::Crash, Box::new(explanation))
            }
        });
    }
}

impl<G: Game> Actor for Computer<G> {
    type Context = Context<Self>;

    fn stopped(&mut self, _: &mut Context<Self>) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl<G: Game> Handler<ToPlayer<G>> for Computer<G> {
    type Result = ();

    fn handle(&mut self, message: ToPlayer<G>, context: &mut Context<Self>) {
        match (message, &self.seated) {
            (ToPlayer::Seated(seated), _) => {
                self.seated = Some((seated.viewer, seated.coordinator))
            }
            (
                ToPlayer::Update(Update { view, prompt: Some(prompt), .. }),
                Some((_, coordinator)),
            ) => {
                self.answer(view, prompt, coordinator);
            }
            (ToPlayer::Update(Update { forfeit: Some((seat, _)), .. }), Some((viewer, _)))
                if *viewer == Viewer::Seat(seat) =>
            {
                context.stop();
            }
            (ToPlayer::Over(_) | ToPlayer::Removed(_), _) => context.stop(),
            _ => {}
        }
    }
}

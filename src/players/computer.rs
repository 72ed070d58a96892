use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use actix::{Actor, ActorContext, Context, Handler};

use super::Pool;
use crate::erased::{AnyAgent, Observation};
use crate::journal::{AgentOutput, Explanation};
use crate::model::{self, Forfeit, Rng, Viewer};
use crate::runtime::{CoordinatorHandle, Prompt, Request, ToPlayer, catch_panic};

/// Plays a seat with a built-in agent.
pub struct Computer {
    agent: Arc<Mutex<AgentState>>,
    /// None for a cheap agent, which answers on the match's thread.
    pool: Option<Pool>,
    stop: Arc<AtomicBool>,
    seated: Option<(Viewer, CoordinatorHandle)>,
}

struct AgentState {
    agent: AnyAgent,
    context: model::Context,
    is_real_time: bool,
    /// In real time a note is sent only when it changes.
    last_note: Option<String>,
}

impl Computer {
    pub fn new(agent: AnyAgent, rng: Rng, pool: Option<Pool>, is_real_time: bool) -> Self {
        let context = model::Context::new(rng);
        let stop = context.stop_flag();
        Self {
            agent: Arc::new(Mutex::new(AgentState {
                agent,
                context,
                is_real_time,
                last_note: None,
            })),
            pool,
            stop,
            seated: None,
        }
    }

    fn answer(&self, observation: Observation, prompt: Prompt, coordinator: &CoordinatorHandle) {
        let Some(pool) = &self.pool else {
            return think(&self.agent, &observation, prompt, coordinator);
        };
        let (agent, coordinator) = (self.agent.clone(), coordinator.clone());
        let is_timed = prompt.time_left.is_some();
        if is_timed {
            coordinator.send(Request::HoldClock);
        }
        pool.run(move || {
            if is_timed {
                coordinator.send(Request::RunClock);
            }
            think(&agent, &observation, prompt, &coordinator);
        });
    }
}

fn think(
    state: &Mutex<AgentState>,
    observation: &Observation,
    prompt: Prompt,
    coordinator: &CoordinatorHandle,
) {
    let Ok(mut state) = state.lock() else { return };
    let AgentState { agent, context, is_real_time, last_note } = &mut *state;
    if context.should_stop() {
        return;
    }
    // So that a resumed match continues as it would have.
    context.rng().seek(prompt.id as u32);
    context.set_wants_note(coordinator.wants_output());
    let acted = catch_panic(|| agent.act(observation, context));
    let mut note = context.take_note();
    if *is_real_time && std::mem::replace(last_note, note.clone()) == note {
        note = None;
    }
    match acted {
        Ok(action) => {
            let request = Request::Act { id: prompt.id, action: Ok(action) };
            coordinator.send_with(request, AgentOutput::of_note(note));
        }
        Err(panic) => {
            let explanation =
                Explanation { reason: Some(panic.to_string()), ..Explanation::default() };
            coordinator.send(Request::Forfeit(Forfeit::Crash, Box::new(explanation)));
        }
    }
}

impl Actor for Computer {
    type Context = Context<Self>;

    fn stopped(&mut self, _: &mut Context<Self>) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Handler<ToPlayer> for Computer {
    type Result = ();

    fn handle(&mut self, message: ToPlayer, context: &mut Context<Self>) {
        match (message, &self.seated) {
            (ToPlayer::Seated(seated), _) => {
                self.seated = Some((seated.viewer, seated.coordinator));
                // An agent is seated before its first prompt, so its lock is free then.
                if let (Some(seat), Ok(mut state)) = (seated.viewer.seat(), self.agent.try_lock()) {
                    state.context.set_seating(seat, seated.options.reader());
                }
            }
            (ToPlayer::Update(update), Some((viewer, coordinator))) => {
                if let Some(prompt) = update.prompt {
                    self.answer(update.observation, prompt, coordinator);
                } else if update.is_forfeit_of(*viewer) {
                    context.stop();
                }
            }
            (ToPlayer::Over(_) | ToPlayer::Removed(_), _) => context.stop(),
            _ => {}
        }
    }
}

use super::{AnyAction, Observation};
use crate::model::{Agent, Context, Game};

/// An [`Agent`] of some game.
pub struct AnyAgent(Box<Act>);

type Act = dyn FnMut(&Observation, &mut Context) -> AnyAction + Send;

impl AnyAgent {
    pub fn new<G: Game>(mut agent: impl Agent<G>) -> Self {
        Self(Box::new(move |observation, context| {
            AnyAction::new::<G>(agent.act(observation.view::<G>(), context))
        }))
    }

    pub fn act(&mut self, observation: &Observation, context: &mut Context) -> AnyAction {
        (self.0)(observation, context)
    }
}

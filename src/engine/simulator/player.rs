use super::{Action, State};
use crate::erased::{AnyAgent, AnyOptions};
use crate::model::{Context, Seat, Seed, Viewer};

/// A built-in agent in one seat of one match.
pub struct Player {
    agent: AnyAgent,
    context: Context,
    seat: Seat,
    actions: u32,
}

impl Player {
    pub(super) fn new(agent: AnyAgent, seat: Seat, seed: Seed, options: &AnyOptions) -> Self {
        let mut context = Context::new(seed.player_rng(seat));
        context.set_seating(seat, options.reader());
        Self { agent, context, seat, actions: 0 }
    }

    /// Chooses from its own view alone. Call it once for each action, to play as in a hosted match.
    ///
    /// # Panics
    /// It may if its seat is not to act.
    pub fn act(&mut self, state: &State) -> Action {
        // As a hosted match does for each prompt.
        self.context.rng().seek(self.actions);
        self.actions += 1;
        Action(self.agent.act(&state.view(Viewer::Seat(self.seat)).observation, &mut self.context))
    }
}

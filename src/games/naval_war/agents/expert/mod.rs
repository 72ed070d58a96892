//! An agent that plans its whole turn, and scores each plan with playouts.
//!
//! It starts from a plan in which no ship moves, and revises it one ship at a time:
//! [`SequentialHalving`] picks the best of that ship's possible orders. Only the plan's first
//! action is played, and then it plans again.

mod evaluation;
mod halving;
mod plan;
mod playout;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::halving::SequentialHalving;
use self::plan::Plan;
use crate::games::naval_war::{Action, NavalWar, Phase, View};
use crate::model::{Agent, Context, SetupError};

/// Settings of the `expert` agent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// Number of playouts (simulated rounds) per action, 1 to 1000000.
    pub iterations: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { iterations: 2000 }
    }
}

pub struct Expert {
    iterations: usize,
}

impl Expert {
    pub fn new(Settings { iterations }: Settings) -> Result<Self, SetupError> {
        SetupError::check_range("iterations", iterations, 1..=1_000_000)?;
        Ok(Self { iterations })
    }

    fn plan(&self, view: &View, context: &mut Context) -> Option<Plan> {
        let seat = view.turn?;
        if view.phase == Phase::Placing {
            let halving = SequentialHalving { seat, playouts: self.iterations };
            return halving.winner(Plan::placements(view, seat), context);
        }
        let mut plan = Plan::new(view, seat, [], context.rng());
        let mut ships: Vec<_> = plan.ships().collect();
        context.rng().shuffle(&mut ships);
        let halving = SequentialHalving { seat, playouts: self.iterations / ships.len().max(1) };
        for ship in ships {
            let variations = plan.variations(view, seat, ship, context.rng());
            plan = halving.winner(variations, context).unwrap_or(plan);
        }
        Some(plan)
    }
}

impl Agent<NavalWar> for Expert {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        let Some(plan) = self.plan(view, context) else { return Action::End };
        if plan.actions().len() > 1 {
            context.note(format_args!("plan: {}", plan.actions().iter().format(", ")));
        }
        plan.first_action().unwrap_or(Action::End)
    }
}

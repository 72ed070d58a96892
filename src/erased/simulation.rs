//! What a simulator needs of a game, beyond its state.

use std::any::Any;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{AnyAction, AnyState, OTHER_GAME, Observation, erase_state};
use crate::model::{Encode, Game, Rng, Sample, SetupError};

/// A game's own `Options`, so that a new match needs no parsing.
pub type TypedOptions = Arc<dyn Any + Send + Sync>;
type Started = Result<Box<dyn AnyState>, SetupError>;

pub struct Simulation {
    pub read_options: fn(&Value) -> serde_json::Result<TypedOptions>,
    pub start: fn(&TypedOptions, usize, Rng) -> Started,
    pub read_view: fn(&Value) -> serde_json::Result<Observation>,
    pub write_view: fn(&Observation) -> String,
    pub write_events: fn(&Observation) -> String,
    pub sampler: Option<Sampler>,
    pub encoder: Option<Encoder>,
}

/// The functions of [`Sample`].
pub struct Sampler {
    pub sample: fn(&TypedOptions, &Observation, &mut Rng) -> Started,
    pub seat_count: fn(&Observation) -> usize,
}

/// The functions of [`Encode`].
pub struct Encoder {
    pub shape: fn(&Observation) -> Vec<usize>,
    pub action_count: fn(&Observation) -> usize,
    pub encode: fn(&Observation, &mut [f32]),
    pub action_at: fn(&Observation, usize) -> Option<AnyAction>,
    pub action_index: fn(&Observation, &AnyAction) -> Option<usize>,
    pub mask: fn(&Observation, &mut [bool]),
    pub progress: fn(&Observation) -> f32,
}

impl Simulation {
    pub fn of<G: Game>() -> Self {
        const IS_JSON: &str = "maps in a game's data have string keys";
        Self {
            read_options: |value| Ok(Arc::new(G::Options::deserialize(value)?)),
            start: |options, seats, rng| G::new(typed::<G>(options), seats, rng).map(erase_state),
            read_view: |value| Ok(Observation::new::<G>(G::View::deserialize(value)?, Vec::new())),
            write_view: |seen| serde_json::to_string(seen.view::<G>()).expect(IS_JSON),
            write_events: |seen| serde_json::to_string(seen.events::<G>()).expect(IS_JSON),
            sampler: None,
            encoder: None,
        }
    }
}

impl Sampler {
    pub fn of<G: Sample>() -> Self {
        Self {
            sample: |options, seen, rng| {
                G::sample(typed::<G>(options), seen.view::<G>(), rng).map(erase_state)
            },
            seat_count: |seen| G::seat_count(seen.view::<G>()),
        }
    }
}

impl Encoder {
    pub fn of<G: Encode>() -> Self {
        Self {
            shape: |seen| G::shape(seen.view::<G>()),
            action_count: |seen| G::action_count(seen.view::<G>()),
            encode: |seen, tensor| G::encode(seen.view::<G>(), tensor),
            action_at: |seen, index| G::action_at(seen.view::<G>(), index).map(AnyAction::new::<G>),
            action_index: |seen, action| G::action_index(seen.view::<G>(), action.get::<G>()),
            mask: |seen, mask| G::mask(seen.view::<G>(), mask),
            progress: |seen| G::progress(seen.view::<G>()),
        }
    }
}

fn typed<G: Game>(options: &TypedOptions) -> &G::Options {
    options.downcast_ref().expect(OTHER_GAME)
}

//! A game's state, actions, views and agents behind trait objects, so that the code above is
//! compiled once and not once for each game.
//!
//! The values of one match all come from one game. Mixing two games is a bug, and panics.

mod action;
mod agent;
mod observation;
mod options;
mod simulation;
mod spec;
mod state;

pub use action::AnyAction;
pub use agent::AnyAgent;
pub use observation::Observation;
pub use options::AnyOptions;
pub use simulation::{Encoder, Sampler, Simulation, TypedOptions};
pub use spec::GameSpec;
pub use state::{AnyState, StepSummary, erase_state, game_of};

const OTHER_GAME: &str = "a value of another game";

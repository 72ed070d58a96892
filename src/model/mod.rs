//! The core traits and types for games and agents. Nothing here uses I/O, a clock, a thread or an
//! actor.

mod agent;
pub mod conformance;
mod encode;
mod error;
mod game;
mod grid;
mod mcts;
mod name;
mod outcome;
mod output_level;
mod presence;
mod rng;
mod sample;
mod save_format;
mod seat;
mod seed;
mod standings;
mod step;
mod words;

pub use agent::{Agent, Context, OptionsReader, Uniform};
pub use encode::Encode;
pub use error::{Illegal, SetupError};
pub use game::{Data, Game};
pub use grid::{Cell, Extent};
pub use mcts::Mcts;
pub use name::{Name, Names, excerpt, printable};
pub use outcome::{Forfeit, Outcome, SeatOutcome};
pub use output_level::OutputLevel;
pub use presence::Presence;
pub use rng::Rng;
pub use sample::Sample;
pub use save_format::{BadSave, SaveFormat};
pub use seat::{Seat, Seats, Viewer};
pub use seed::Seed;
pub use standings::{Ranking, Standing, Standings, Verdict};
pub use step::{Audience, Step};
pub use words::{Word, Words};

//! A multiplayer game runtime: it referees games between people, programs and remote players.
//!
//! A [`Game`] is a pure state machine, and an [`Agent`] chooses actions from a view of it. Put them
//! in a [`Catalog`] through a [`Registration`], and [`run`] gives them the whole `playhouse`
//! command line: hot-seat play, agents by config, remote players, journals and replays.
//!
//! `examples/connect_four.rs` is a whole game, and [`conformance::check`] tests one. The bundled
//! command is just this:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     playhouse::run(&playhouse::games::catalog())
//! }
//! ```

mod alarm;
mod arena;
mod cli;
mod client;
mod config;
mod engine;
mod erased;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod games;
mod journal;
mod model;
mod players;
mod registry;
mod runtime;
mod server;
mod text;
mod tui;
mod web;
mod wire;

pub use cli::run;
pub use engine::simulator;
pub use model::{
    Agent, Audience, Cell, Context, Data, Encode, Extent, Game, Illegal, Ranking, Rng, Sample,
    Seat, Seats, SetupError, Standing, Standings, Step, Verdict, Viewer, Word, Words, conformance,
};
pub use registry::{Catalog, Effort, NoSettings, Registration};
pub use text::{Color, Dialogue, Reply, Scene, Style, Text};

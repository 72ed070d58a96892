//! Tournaments: many matches between agents, and what they say about the agents.

mod archive;
mod job;
mod report;
mod runner;
mod schedule;
mod scoreboard;
mod season;
mod stats;
mod tournament;

pub use archive::{Archive, ArchiveError};
pub use job::{Entrant, Job};
pub use runner::Runner;
pub use schedule::Schedule;
pub use scoreboard::Scoreboard;
pub use season::WorkerPool;
pub use stats::Bounds;
pub use tournament::Tournament;

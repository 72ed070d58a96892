//! What a caller gives the arena, and what it is told meanwhile.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::{ArchiveError, Bounds, Tournament};
use crate::config::{ArenaConfig, ConfigError};

pub struct ArenaOptions {
    pub config: ArenaConfig,
    /// Every agent in these folders is entered too, unless it is broken.
    pub agent_folders: Vec<PathBuf>,
    pub sprt: Option<Bounds>,
    /// How many matches run at once.
    pub jobs: NonZeroUsize,
    /// What this program is called, for hints that name a command.
    pub command_name: String,
    pub on_event: EventSink,
}

/// It is also called on the threads that run matches.
pub type EventSink = Arc<dyn Fn(ArenaEvent<'_>) + Send + Sync>;

pub enum ArenaEvent<'a> {
    /// An agent from a folder of them cannot play.
    Skipped {
        name: &'a str,
        reason: &'a str,
    },
    /// `done` of the `planned` matches are in its folder already.
    Started {
        tournament: &'a Tournament,
        planned: u64,
        done: u64,
        jobs: NonZeroUsize,
    },
    MatchPlayed,
}

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("a match could not be played: {0}")]
    Match(ConfigError),
    #[error("interrupted")]
    Interrupted,
}

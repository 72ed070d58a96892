//! The flags that several commands take.

use std::path::PathBuf;

use clap::Args;

use crate::config::{ConfigError, SeatConfig, TimeLimit};
use crate::engine::{AnyGame, Lineup};
use crate::journal::LogFolder;
use crate::tui::terminal::Face;
use crate::tui::window::mode;

/// Tells a path from a game's name, which has no dot and no separator.
pub fn names_a_file(what: &str) -> bool {
    what.contains(['.', '/', '\\'])
}

#[derive(Args)]
#[command(next_help_heading = "Players")]
pub struct LineupFlags {
    /// One for each seat, in order: human, remote, a built-in agent, an agent's folder, or exec:COMMAND
    #[arg(long = "seat", value_name = "[NAME=]PLAYER")]
    seats: Vec<String>,
    /// The time for one action, such as 30s, or none [default: 10s for a program, otherwise none]
    #[arg(long, value_name = "DURATION")]
    clock: Option<TimeLimit>,
    /// In a real-time game, wait for every seat at each tick
    #[arg(long)]
    pub lockstep: bool,
}

impl LineupFlags {
    /// Lays the flags over what a file has.
    pub fn over(&self, mut lineup: Lineup) -> Result<Lineup, ConfigError> {
        if !self.seats.is_empty() {
            lineup.seats = self
                .seats
                .iter()
                .map(|flag| SeatConfig::from_flag("--seat", flag))
                .collect::<Result<_, _>>()?;
        }
        if self.clock.is_some() {
            lineup.clock = self.clock;
            lineup.seats.iter_mut().for_each(|seat| seat.clock = None);
        }
        Ok(lineup)
    }
}

#[derive(Args)]
pub struct PasswordFlag {
    /// The password that guests must give
    #[arg(long, value_name = "TEXT", env = "PLAYHOUSE_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct LogFlags {
    /// The folder for journals, tokens and diagnostics [default: ./logs if it exists, otherwise
    /// your data folder]
    #[arg(long, value_name = "DIR")]
    log_dir: Option<PathBuf>,
    /// Write nothing, so that nothing is saved
    #[arg(long)]
    no_log: bool,
}

impl LogFlags {
    /// The folders to look in. `configured` is what a file has.
    pub fn searched(&self, configured: Option<PathBuf>) -> Vec<LogFolder> {
        let given = self.log_dir.clone().or(configured);
        given.map_or_else(LogFolder::defaults, |path| vec![LogFolder::new(path)])
    }

    /// The folder to write in, if any.
    pub fn folder(&self, configured: Option<PathBuf>) -> Option<LogFolder> {
        self.searched(configured).into_iter().next().filter(|_| !self.no_log)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Use the line console in place of the full screen
    #[arg(long)]
    console: bool,
    /// End with the result as one line of JSON; with no human seat, print nothing else
    #[arg(long)]
    pub json: bool,
}

impl OutputFlags {
    /// How to show and ask things outside a match.
    pub fn face(&self) -> Face {
        if !self.console && mode::is_possible() { Face::Screen } else { Face::Console }
    }

    pub fn face_for(&self, game: &dyn AnyGame) -> Face {
        if game.has_screen() { self.face() } else { Face::Console }
    }
}

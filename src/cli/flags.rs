//! The flags that several commands take.

use std::path::PathBuf;

use clap::Args;

use super::listen::ListenFlags;
use super::program_flags::ProgramFlags;
use crate::config::{ConfigError, SeatConfig, TimeLimit};
use crate::engine::Lineup;
use crate::journal::LogFolder;
use crate::tui::terminal::mode;
use crate::tui::{DisplayMode, Frontend};

/// Tells a path from a game's name, which has no dot and no separator.
pub fn names_a_file(what: &str) -> bool {
    what.contains(['.', '/', '\\'])
}

#[derive(Args, Default)]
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
    /// The flags take the place of what `lineup` has.
    pub fn apply_to(&self, mut lineup: Lineup) -> Result<Lineup, ConfigError> {
        if !self.seats.is_empty() {
            lineup.seats = self
                .seats
                .iter()
                .map(|flag| SeatConfig::from_flag("--seat", flag))
                .collect::<Result<_, _>>()?;
        }
        if self.clock.is_some() {
            lineup.clock = self.clock;
            for seat in &mut lineup.seats {
                seat.clock = None;
            }
        }
        Ok(lineup)
    }
}

/// The flags of a command that hosts one match.
#[derive(Args, Default)]
pub struct HostFlags {
    #[command(flatten)]
    pub programs: ProgramFlags,
    #[command(flatten)]
    pub network: ListenFlags,
    #[command(flatten)]
    pub logs: LogFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Show the notes and standard error of the agents that run here, beside each action
    #[arg(long, help_heading = "Output")]
    pub agent_output: bool,
}

#[derive(Args, Default)]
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
    pub fn of_folder(path: PathBuf) -> Self {
        Self { log_dir: Some(path), no_log: false }
    }

    /// The folders to look in. `configured` is what a file has.
    pub fn searched(&self, configured: Option<PathBuf>) -> Vec<LogFolder> {
        let given = self.log_dir.clone().or(configured);
        given.map_or_else(LogFolder::defaults, |path| vec![LogFolder::new(path)])
    }

    /// The paths of [`Self::searched`].
    pub fn paths(&self, configured: Option<PathBuf>) -> impl Iterator<Item = PathBuf> + use<> {
        self.searched(configured).into_iter().map(|folder| folder.path().into())
    }

    /// Where a host keeps its certificate, which it does even with `--no-log`.
    pub fn certificate_folder(&self, configured: Option<PathBuf>) -> LogFolder {
        self.searched(configured).swap_remove(0)
    }

    /// The folder to write in, if any.
    pub fn folder(&self, configured: Option<PathBuf>) -> Option<LogFolder> {
        self.searched(configured).into_iter().next().filter(|_| !self.no_log)
    }
}

#[derive(Args, Default)]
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
    pub fn display(&self) -> DisplayMode {
        if !self.console && mode::is_possible() {
            DisplayMode::FullScreen
        } else {
            DisplayMode::Console
        }
    }

    pub fn display_for(&self, frontend: &Frontend) -> DisplayMode {
        if frontend.has_screen() { self.display() } else { DisplayMode::Console }
    }
}

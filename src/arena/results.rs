use std::path::PathBuf;

use serde_json::Value;

use super::{Archive, ArenaError, Schedule, Scoreboard, Skipped};

/// The standings of a tournament that is complete or was stopped.
pub struct Results {
    schedule: Schedule,
    scoreboard: Scoreboard,
    skipped: Vec<Skipped>,
    /// The path of the HTML report, if one was written.
    pub report: Option<PathBuf>,
    /// Why the tournament stopped early, or its report is missing.
    pub error: Option<ArenaError>,
}

impl Results {
    /// Also writes the tables and the report to the archive.
    pub(super) fn new(
        schedule: Schedule,
        scoreboard: Scoreboard,
        skipped: Vec<Skipped>,
        archive: Option<Archive>,
        error: Option<ArenaError>,
    ) -> Self {
        let finish =
            |archive: Archive| scoreboard.summarize(&schedule, &skipped, |it| archive.finish(it));
        let (report, error) = match archive.map(finish).transpose() {
            Ok(report) => (report, error),
            Err(unwritten) => {
                let earlier = error.filter(|it| !matches!(it, ArenaError::Interrupted));
                (None, earlier.or(Some(unwritten.into())))
            }
        };
        Self { schedule, scoreboard, skipped, report, error }
    }

    pub fn text(&self) -> String {
        self.scoreboard.summarize(&self.schedule, &self.skipped, |summary| summary.text())
    }

    pub fn json(&self) -> Value {
        self.scoreboard.json(&self.schedule, &self.skipped)
    }

    /// How many matches have no outcome, because the game itself failed.
    pub fn failed_matches(&self) -> u64 {
        self.scoreboard.failures
    }
}

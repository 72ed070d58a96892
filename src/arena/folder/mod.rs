//! A tournament's folder. `progress.log` is its record: a line for each sample, written once that
//! sample's journals are on the disk. The tables and the report are made from it.

mod archive;
mod matches_table;
mod progress;
mod running;
mod tournament_file;

use std::io;
use std::path::{Path, PathBuf};

pub use archive::{Archive, LockedFolder};
pub use running::recover_outputs;
pub use tournament_file::read_tournament;

use super::files::WRITE_HINT;
use crate::journal::JournalError;

const TOURNAMENT: &str = "tournament.json";
const PROGRESS: &str = "progress.log";
const MATCHES: &str = "matches.csv";
const STANDINGS: &str = "standings.csv";
const REPORT: &str = "report.html";
const JOURNALS: &str = "journals";

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{0}; fix that, or choose another folder with --out")]
    Conflict(String),
    #[error("cannot use {path}: {source}; {WRITE_HINT}, or choose another --out")]
    Io { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Journal(#[from] JournalError),
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> ArchiveError {
    |source| ArchiveError::Io { path: path.into(), source }
}

/// Relative to the folder.
pub fn journal_name(number: u64) -> String {
    format!("{JOURNALS}/{number:06}.jsonl")
}

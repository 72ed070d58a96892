use std::io;
use std::path::{Path, PathBuf};

use super::FORMAT;

/// Why a journal cannot be read or written. Each message names the file and the fix.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("cannot read {path}: {source}; check the path")]
    Read { path: PathBuf, source: io::Error },
    #[error(
        "cannot write {path}: {source}; free disk space or fix the permissions, or choose another \
         folder with --log-dir"
    )]
    Write { path: PathBuf, source: io::Error },
    #[error("cannot write {path}: {source}; raise that limit, or delete old journals")]
    Quota { path: PathBuf, source: io::Error },
    #[error(
        "{path} was removed during its match and cannot be written again, so it is not saved: \
         {source}; fix that, or choose another folder with --log-dir"
    )]
    Removed { path: PathBuf, source: io::Error },
    #[error(
        "{path} was cut short by another program during its match, so moves are missing from it; \
         keep editors and log rotation away from journals in use"
    )]
    Truncated { path: PathBuf },
    #[error("{path} is not a plain file, so it cannot be resumed; copy the journal to one")]
    NotPlain { path: PathBuf },
    #[error("{path} is in use by another playhouse; stop that one first")]
    Locked { path: PathBuf },
    #[error(
        "{path}, line {line}: {problem}; the file was not changed; fix that line, or keep \
         only the lines before it"
    )]
    Damaged { path: PathBuf, line: usize, problem: String },
    #[error("{path} is not a journal: {problem}; give a .jsonl file from the log folder")]
    NotAJournal { path: PathBuf, problem: String },
    #[error("{path} has journal format {format}, and this playhouse reads {FORMAT}; upgrade it")]
    Format { path: PathBuf, format: u64 },
    #[error(
        "{path} is a match of `{game}`, which this program does not have; use the one that wrote it"
    )]
    OtherGame { path: PathBuf, game: String },
}

impl JournalError {
    pub(super) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Read { path: path.into(), source }
    }

    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Write { path: path.into(), source }
    }

    /// For an error of [`open_locked`](super::open_locked).
    pub(super) fn locking(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| match source.kind() {
            io::ErrorKind::WouldBlock => Self::Locked { path: path.into() },
            _ => Self::Write { path: path.into(), source },
        }
    }
}

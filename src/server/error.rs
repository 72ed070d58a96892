use std::io;

use crate::journal::JournalError;

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("the server cannot start: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("the match stopped unexpectedly")]
    Stopped,
}

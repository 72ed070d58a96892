use std::sync::{Arc, Mutex, PoisonError};

use super::JournalError;

/// Carries the error of a journal that was not there at its match's end to the command, which must
/// not exit as if all were saved. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Losses(Arc<Mutex<Option<JournalError>>>);

impl Losses {
    /// Only the first is kept. All are logged.
    pub fn add(&self, error: JournalError) {
        tracing::error!(%error, "lost a journal");
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }

    /// Fails if a journal was lost since the last check.
    pub fn check(&self) -> Result<(), JournalError> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

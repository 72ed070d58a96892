use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::JournalError;

/// What has gone wrong with the journals of one folder. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Failures(Arc<Mutex<Known>>);

#[derive(Debug, Default)]
struct Known {
    /// Of a journal that was not there at its match's end. The command must not exit as if all were
    /// saved.
    loss: Option<JournalError>,
    last_write: Option<(Instant, String)>,
}

impl Failures {
    /// Only the first is kept. All are logged.
    pub fn add_loss(&self, error: JournalError) {
        tracing::error!(%error, "lost a journal");
        self.0.lock().loss.get_or_insert(error);
    }

    /// Fails if a journal was lost since the last check.
    pub fn check_losses(&self) -> Result<(), JournalError> {
        self.0.lock().loss.take().map_or(Ok(()), Err)
    }

    /// For a write or a sync.
    pub fn add_write(&self, error: &JournalError) {
        self.0.lock().last_write = Some((Instant::now(), error.to_string()));
    }

    #[cfg(feature = "web")]
    pub fn write_within(&self, time: std::time::Duration) -> Option<String> {
        self.0.lock().last_write.clone().filter(|(at, _)| at.elapsed() < time).map(|(_, why)| why)
    }
}

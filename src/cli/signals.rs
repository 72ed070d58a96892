use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};

use super::Failure;

/// The signals that ask a command to save and quit. They are caught from the moment it is made.
pub struct Signals {
    #[cfg(unix)]
    streams: [Signal; 4],
    /// Whether [`next`](Self::next) has returned.
    pub was_caught: bool,
}

impl Signals {
    /// Waits for `work`, unless a signal comes first.
    pub async fn or<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.next() => None,
            done = work => Some(done),
        }
    }

    /// As [`or`](Self::or), where a signal makes the command fail.
    pub async fn unless_stopped<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Failure> {
        self.or(work).await.ok_or_else(|| Failure::because("interrupted"))
    }
}

#[cfg(unix)]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        // Once this is caught, a limit on file size is a write error, not the end of the process.
        signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).map(drop)?;
        let kinds = [
            SignalKind::interrupt(),
            SignalKind::terminate(),
            SignalKind::hangup(),
            SignalKind::quit(),
        ];
        let [interrupt, terminate, hangup, quit] = kinds.map(signal);
        Ok(Self { streams: [interrupt?, terminate?, hangup?, quit?], was_caught: false })
    }

    pub async fn next(&mut self) {
        let [interrupt, terminate, hangup, quit] = &mut self.streams;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
            _ = quit.recv() => {}
        }
        self.was_caught = true;
    }
}

#[cfg(not(unix))]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        Ok(Self { was_caught: false })
    }

    pub async fn next(&mut self) {
        tokio::signal::ctrl_c().await.ok();
        self.was_caught = true;
    }
}

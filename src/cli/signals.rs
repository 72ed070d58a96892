use std::io;
#[cfg(unix)]
use std::sync::LazyLock;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlBreak, CtrlC, CtrlClose, ctrl_break, ctrl_c, ctrl_close};

use super::Failure;

/// The signals that ask a command to save and quit. They are caught from the moment it is made,
/// except for a SIGHUP that was ignored at the start, as under `nohup`.
pub struct Signals {
    #[cfg(unix)]
    streams: Vec<Signal>,
    #[cfg(windows)]
    streams: (CtrlC, CtrlBreak, CtrlClose),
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
        // If this is left ignored, the system discards the exit status of every child.
        signal(SignalKind::child()).map(drop)?;
        // Asked only once, since the full screen sets a handler of its own.
        static IGNORES_HANGUP: LazyLock<bool> = LazyLock::new(ignores_hangup);
        let hangup = (!*IGNORES_HANGUP).then(SignalKind::hangup);
        let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()];
        let streams = kinds.into_iter().chain(hangup).map(signal).collect::<io::Result<_>>()?;
        Ok(Self { streams, was_caught: false })
    }

    pub async fn next(&mut self) {
        use std::task::Poll;
        std::future::poll_fn(|task| {
            let is_caught = self.streams.iter_mut().any(|it| it.poll_recv(task).is_ready());
            if is_caught { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        self.was_caught = true;
    }
}

#[cfg(target_os = "linux")]
fn ignores_hangup() -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign & (1 << (SignalKind::hangup().as_raw_value() - 1)) != 0)
}

/// Only unsafe code can ask the system, but a child inherits what is ignored.
#[cfg(all(unix, not(target_os = "linux")))]
fn ignores_hangup() -> bool {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    shell.is_ok_and(|status| status.success())
}

#[cfg(windows)]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        Ok(Self { streams: (ctrl_c()?, ctrl_break()?, ctrl_close()?), was_caught: false })
    }

    pub async fn next(&mut self) {
        let (interrupt, quit, close) = &mut self.streams;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = quit.recv() => {}
            _ = close.recv() => {}
        }
        self.was_caught = true;
    }
}

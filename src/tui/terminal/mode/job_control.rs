//! A shell's job control: the shell gets its terminal back while the process is stopped.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::{tcgetattr, tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGSTOP, SIGTSTP, SIGWINCH, TERM_SIGNALS};
use signal_hook::iterator::Signals;
use signal_hook::low_level::raise;

use super::{enter, is_full, restore};

/// How long a job that wakes in the background waits for the signal that may have come with that.
const GRACE: Duration = Duration::from_millis(100);

/// How often a terminal is checked for a hang-up where `poll` does not wait for one.
const HANG_UP_INTERVAL: Duration = Duration::from_millis(250);

/// Whether a stop has left the full screen.
static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);
static IS_QUITTING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Stops the whole job, as Ctrl-Z does on a terminal that is not raw.
pub fn suspend() -> io::Result<()> {
    if !has_job_control() {
        return Ok(());
    }
    // The shell takes the terminal as soon as its own child stops, which may be a wrapper.
    release_terminal();
    Ok(kill_current_process_group(Signal::TSTP)?)
}

/// From the first call on, a stop leaves the full screen, `fg` brings it back, and a terminal that
/// closes is a hang-up even if it is not the controlling one.
pub(super) fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        for &signal in TERM_SIGNALS.iter().chain(&[SIGHUP]) {
            signal_hook::flag::register(signal, Arc::clone(&IS_QUITTING)).ok();
        }
        thread::spawn(watch_for_hang_up);
        if let Ok(signals) = Signals::new([SIGTSTP, SIGCONT]) {
            thread::spawn(|| handle_signals(signals));
        }
    });
}

/// Stops a job that was started in the background, and fails if it is woken to quit. Left to the
/// system, it would stop again at each `kill`.
pub(super) fn wait_for_foreground() -> io::Result<()> {
    if tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp()) {
        kill_current_process_group(Signal::TTOU)?;
        if is_woken_to_quit() {
            return Err(io::Error::other("stopped in the background; start it without `&`"));
        }
    }
    Ok(())
}

fn handle_signals(mut signals: Signals) {
    for signal in &mut signals {
        if signal == SIGTSTP && has_job_control() {
            release_terminal();
            raise(SIGSTOP).ok();
        } else if IS_SUSPENDED.load(Ordering::Relaxed) {
            wake().ok();
        }
    }
}

/// A full screen cannot run in the background, so after `bg` the job stops again.
fn wake() -> io::Result<()> {
    if is_woken_to_quit() {
        Ok(())
    } else if is_in_foreground() {
        IS_SUSPENDED.store(false, Ordering::Relaxed);
        // A new size makes the window draw everything again.
        enter().and_then(|()| raise(SIGWINCH))
    } else {
        Ok(kill_current_process_group(Signal::TTOU)?)
    }
}

/// A shell's `kill` wakes a stopped job in the background, which must then save and quit.
fn is_woken_to_quit() -> bool {
    if !is_in_foreground() {
        thread::sleep(GRACE);
    }
    IS_QUITTING.load(Ordering::Relaxed)
}

fn release_terminal() {
    if is_full() && is_in_foreground() {
        IS_SUSPENDED.store(true, Ordering::Relaxed);
        restore();
    }
}

/// Only a controlling terminal sends the signal by itself. On macOS `poll` reports a hang-up only if
/// it is asked to, also returns for input, and returns at once for `/dev/tty`.
fn watch_for_hang_up() {
    let stdin = io::stdin();
    let has_hung_up = || {
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        poll(&mut watched, None).ok();
        watched[0].revents().contains(PollFlags::HUP) || tcgetattr(&stdin).is_err()
    };
    while !has_hung_up() {
        thread::sleep(HANG_UP_INTERVAL);
    }
    raise(SIGHUP).ok();
}

fn is_in_foreground() -> bool {
    tcgetpgrp(io::stdin()) == Ok(getpgrp())
}

/// A job that leads its session has no shell to resume it.
fn has_job_control() -> bool {
    getsid(None) != Ok(getpgrp())
}

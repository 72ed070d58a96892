//! A shell's job control: the shell gets its terminal back while the process is stopped.

use std::io;
use std::sync::Once;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGSTOP, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::raise;

use super::{enter, is_full, restore};

/// Stops the whole job, as Ctrl-Z does on a terminal that is not raw.
pub fn suspend() -> io::Result<()> {
    if has_shell() { Ok(kill_current_process_group(Signal::TSTP)?) } else { Ok(()) }
}

/// From the first call on, a stop leaves the full screen, and `fg` brings it back.
pub(super) fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        if let Ok(signals) = Signals::new([SIGTSTP, SIGCONT]) {
            std::thread::spawn(|| follow(signals));
        }
    });
}

fn follow(mut signals: Signals) {
    let mut was_full = false;
    for signal in &mut signals {
        if signal == SIGTSTP && has_shell() {
            was_full |= is_full();
            restore();
            raise(SIGSTOP).ok();
        } else if was_full && tcgetpgrp(io::stdin()) == Ok(getpgrp()) {
            was_full = false;
            // A new size makes the window draw everything again.
            enter().and_then(|()| raise(SIGWINCH)).ok();
        }
    }
}

/// A job that leads its session has no shell to go on with it.
fn has_shell() -> bool {
    getsid(None) != Ok(getpgrp())
}

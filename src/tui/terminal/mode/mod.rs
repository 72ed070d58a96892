//! Raw mode and the alternate screen. The full screen lasts from [`enter`] to [`leave`], through
//! any number of pages and matches, and what is printed meanwhile waits for its end.

#[cfg(unix)]
pub(super) mod job_control;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::event::{
    DisableFocusChange, DisableMouseCapture, EnableFocusChange, EnableMouseCapture,
    KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use parking_lot::{Condvar, Mutex};

/// It changes only under the lock of standard output, so no frame lands on the ordinary screen.
static IS_FULL: AtomicBool = AtomicBool::new(false);
/// Notified, under its lock, when the screen has become full.
static ENTERED: (Mutex<()>, Condvar) = (Mutex::new(()), Condvar::new());
static HELD: Mutex<Vec<(Stream, String)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// Whether standard input and output are a terminal that can show a full screen.
pub fn is_possible() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !super::is_dumb()
}

pub fn is_full() -> bool {
    IS_FULL.load(Ordering::Relaxed)
}

/// Blocks while the keyboard belongs to the shell or the console.
#[cfg(unix)]
pub(super) fn wait_until_full() {
    ENTERED.1.wait_while(&mut ENTERED.0.lock(), |()| !is_full());
}

/// Does nothing if the screen is full already.
pub fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    if is_full() {
        return Ok(());
    }
    #[cfg(unix)]
    {
        job_control::watch();
        job_control::wait_for_foreground()?;
    }
    enable_raw_mode()?;
    {
        let _lock = ENTERED.0.lock();
        IS_FULL.store(true, Ordering::Relaxed);
        ENTERED.1.notify_all();
    }
    execute!(out, EnterAlternateScreen, EnableMouseCapture, DisableLineWrap, cursor::Hide)?;
    // The Windows console reports a paste as key presses either way.
    #[cfg(unix)]
    execute!(out, EnableBracketedPaste)?;
    // Asking whether the terminal can report releases may block. One that cannot ignores this.
    let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS;
    execute!(out, EnableFocusChange, PushKeyboardEnhancementFlags(flags)).ok();
    Ok(())
}

/// Puts the terminal back as it was, and prints what was held. It may be called at any time.
pub fn leave() {
    restore();
    let held = std::mem::take(&mut *HELD.lock());
    for (stream, text) in held {
        print(stream, text);
    }
}

fn restore() {
    // A console that is blocked on a full pipe holds the lock.
    if !is_full() {
        return;
    }
    let mut out = io::stdout().lock();
    if IS_FULL.swap(false, Ordering::Relaxed) {
        let plain = SetAttribute(Attribute::Reset);
        execute!(out, EndSynchronizedUpdate, plain, DisableMouseCapture, EnableLineWrap).ok();
        #[cfg(unix)]
        execute!(out, DisableBracketedPaste).ok();
        execute!(out, DisableFocusChange, PopKeyboardEnhancementFlags).ok();
        execute!(out, LeaveAlternateScreen, cursor::Show).ok();
        disable_raw_mode().ok();
    }
}

/// Writes `text` now, or once the full screen has ended. Write errors, such as a closed pipe, are
/// ignored.
pub fn print(stream: Stream, text: String) {
    match stream {
        Stream::Err if !io::stderr().is_terminal() => write!(anstream::stderr(), "{text}").ok(),
        _ if is_full() => return HELD.lock().push((stream, text)),
        Stream::Out => write!(anstream::stdout(), "{text}").ok(),
        Stream::Err => write!(anstream::stderr(), "{text}").ok(),
    };
}

/// Drops the text that is held until the full screen ends.
pub fn discard_held() {
    HELD.lock().clear();
}

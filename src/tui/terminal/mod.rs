//! The terminal device: its raw mode, its size, its window and its events.

mod events;
pub mod mode;
mod pager;
mod window;

use std::io;
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
pub use events::Events;
pub use pager::Pager;
use terminal_size::{Height, Width, terminal_size_of};
pub use window::{Window, WindowEvent};

/// A Windows console prints escape sequences as text until it is told to interpret them.
pub fn enable_escapes() {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
}

/// Whether standard output gets colours: at a terminal, unless `NO_COLOR` says no.
pub fn wants_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The number of columns, if standard output is a terminal.
pub fn width() -> Option<usize> {
    terminal_size_of(io::stdout()).map(|(Width(columns), _)| columns.into())
}

/// The number of rows, if standard output is a terminal that tells it.
pub fn height() -> Option<usize> {
    terminal_size_of(io::stdout()).map(|(_, Height(rows))| rows.into())
}

/// Whether the terminal only prints, and knows no escape sequences.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// With no deadline it never returns.
pub(super) async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}

//! The terminal device: its raw mode, its size, its window and its events.

pub mod mode;
mod pager;
mod window;

use std::io;
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
pub use pager::Pager;
use terminal_size::{Width, terminal_size_of};
pub use window::{Window, WindowEvent};

/// Whether standard output gets colours: at a terminal, unless `NO_COLOR` says no.
pub fn wants_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The number of columns, if standard output is a terminal.
pub fn width() -> Option<usize> {
    terminal_size_of(io::stdout()).map(|(Width(columns), _)| columns.into())
}

/// With no deadline it never returns.
pub(super) async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}

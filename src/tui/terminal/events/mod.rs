//! The terminal's events: keys, the mouse, pastes and new sizes.

#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

use crossterm::event::KeyCode;
#[cfg(unix)]
pub use unix::Events;
#[cfg(not(unix))]
pub use windows::Events;

/// Not a key. It reports that the Escape before it was the start of a delayed sequence.
pub const FALSE_ESCAPE: KeyCode = KeyCode::Null;

//! All that touches a terminal.

pub mod screen;
pub mod terminal;
pub mod window;

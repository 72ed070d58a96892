//! All that touches a terminal. A [`TerminalSession`] shows one match, as a line `console` or as a
//! `full_screen`, and the `people` at it join the match like any other player.

mod console;
mod frontend;
mod full_screen;
mod people;
pub mod replay;
pub mod screen;
mod session;
pub mod terminal;

pub use console::read_line;
pub use frontend::{Frontend, ScreenFactory};
pub use people::{Ending, Network, Next, SessionOptions};
pub use session::{DisplayMode, RematchDisplay, TerminalSession};

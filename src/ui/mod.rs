//! The terminal, and the text and the pictures that games put on it.

mod dialogue;
mod narrator;
mod plain;
mod results;
pub mod screen;
pub mod terminal;
mod text;
pub mod window;

pub use dialogue::{Dialogue, Reply, Scene};
pub use narrator::Narrator;
pub use plain::PlainDialogue;
pub use results::results;
pub use text::{Color, Style, Text, counted, shortened};

//! A match in words: styled text, and the dialogue that a game has with a person. It does no I/O.

mod dialogue;
mod narrator;
mod plain_dialogue;
mod results;
mod styled;

pub use dialogue::{Dialogue, Reply, Scene};
pub use narrator::Narrator;
pub use plain_dialogue::PlainDialogue;
pub use results::{headline, results, scores};
pub use styled::{Color, Style, Text, counted, shortened};

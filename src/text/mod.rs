//! A match in words: styled text, and the dialogue that a game has with a person. It does no I/O.

mod any_dialogue;
mod dialogue;
mod labels;
mod narrator;
mod plain_dialogue;
mod results;
mod series;
mod styled;
mod wording;

pub use any_dialogue::{AnyDialogue, AnyScene, erase_dialogue};
pub use dialogue::{Dialogue, Reply, Scene};
pub use labels::{label_of, range_text, sentence};
pub use narrator::{Narration, Narrator};
pub use plain_dialogue::PlainDialogue;
pub use results::{ScoreText, headline, results, summary};
pub use series::Series;
pub use styled::{Color, Style, Text, counted, shell_quoted, shortened};
pub use wording::Wording;

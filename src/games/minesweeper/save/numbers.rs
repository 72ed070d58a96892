//! The numbers of a save, whether it holds them as bytes or as text.

use crate::config::decode_text;
use crate::model::{BadSave, excerpt};

const MAX_QUOTED_CHARS: usize = 20;

pub struct Numbers {
    pub values: Vec<u8>,
    /// The line of each value, in a save that is text.
    lines: Option<Vec<usize>>,
}

impl Numbers {
    pub fn read(file: &[u8]) -> Result<Self, BadSave> {
        if is_binary(file) {
            return Ok(Self { values: file.to_vec(), lines: None });
        }
        let (mut values, mut lines) = (Vec::new(), Vec::new());
        for (line, text) in (1..).zip(decode_text(file).lines()) {
            for word in text.split_whitespace() {
                values.push(parse(word, values.len()).ok_or_else(|| {
                    let word = excerpt(word, MAX_QUOTED_CHARS);
                    let problem = format!("`{word}` is not a number from 0 to 255");
                    BadSave { place: text_place(line, values.len()), problem }
                })?);
                lines.push(line);
            }
        }
        Ok(Self { values, lines: Some(lines) })
    }

    /// An error located at the value at `index`, which may be just past the last one.
    pub fn error_at(&self, index: usize, problem: impl Into<String>) -> BadSave {
        let place = match &self.lines {
            None => format!("offset {index}"),
            Some(lines) => text_place(*lines.get(index).or(lines.last()).unwrap_or(&1), index),
        };
        BadSave { place, problem: problem.into() }
    }

    /// The noun for the values in error messages.
    pub fn unit(&self) -> &'static str {
        if self.lines.is_some() { "numbers" } else { "bytes" }
    }
}

/// A binary save is mostly the bytes 0 and 1. Text has neither, except for UTF-16, where every
/// other byte is 0.
fn is_binary(file: &[u8]) -> bool {
    let is_printed = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_utf16 = match file {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => true,
        [0, one, 0, other, ..] | [one, 0, other, 0, ..] => is_printed(one) && is_printed(other),
        _ => false,
    };
    // A beginner header with no cells (9, 9, 10) would otherwise look like whitespace.
    let is_bare_header = file.len() == super::HEADER && file.trim_ascii().is_empty();
    is_bare_header || (!is_utf16 && file.iter().any(|&byte| byte < b'\t'))
}

/// In a text save the header's mine count may exceed 255. It is not used.
fn parse(word: &str, index: usize) -> Option<u8> {
    if index == super::MINES_AT {
        word.parse::<u16>().ok().map(|it| it as u8)
    } else {
        word.parse().ok()
    }
}

fn text_place(line: usize, index: usize) -> String {
    format!("line {line}, number {}", index + 1)
}

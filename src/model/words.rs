use std::fmt;
use std::str::FromStr;

use super::{Cell, Illegal, excerpt};

/// Reads an action's notation word by word, whatever its spacing.
///
/// A word is a run of letters, a run of digits, or any other single character. Spaces and commas
/// only separate, so `B7`, `b 7` and `b,7` are the same two words.
#[derive(Clone, Debug)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// The next word. `what` names it for the error, as in "a ship".
    pub fn word(&mut self, what: &str) -> Result<Word<'a>, Illegal> {
        self.next().ok_or_else(|| Illegal::new(format!("{what} is missing")))
    }

    /// The next word, without consuming it.
    pub fn peek(&self) -> Option<Word<'a>> {
        self.clone().next()
    }

    /// Reads `keyword` if it comes next, and says whether it did.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.is(keyword)) && self.next().is_some()
    }

    /// The next word as a whole number. `what` names it for the error, as in "a row".
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T, Illegal> {
        let word = self.word(what)?;
        word.0.parse().map_err(|_| match word.0 {
            "-" => Illegal::new(format!("{what} cannot be negative")),
            _ if word.is_number() => Illegal::new(format!("{word} is too large for {what}")),
            _ => Illegal::new(format!("expected {what} as a number, not `{word}`")),
        })
    }

    /// The next two words as `ROW,COL`.
    pub fn cell(&mut self) -> Result<Cell, Illegal> {
        Ok(Cell::new(self.number("a row")?, self.number("a column")?))
    }

    /// Checks that nothing is left.
    pub fn finish(mut self) -> Result<(), Illegal> {
        self.next()
            .map_or(Ok(()), |word| Err(Illegal::new(format!("unexpected `{word}` at the end"))))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let text = self.0.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let first = text.chars().next()?;
        let end = if first.is_ascii_digit() {
            text.find(|c: char| !c.is_ascii_digit())
        } else if first.is_alphabetic() {
            text.find(|c: char| !c.is_alphabetic())
        } else {
            Some(first.len_utf8())
        };
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.0 = rest;
        Some(Word(word))
    }
}

/// One of [`Words`]. It prints truncated and sanitized, so it is safe to quote in an error.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a>(&'a str);

impl<'a> Word<'a> {
    const MAX_QUOTED_CHARS: usize = 20;

    /// Whether it is `keyword`, whatever its letter case.
    pub fn is(self, keyword: &str) -> bool {
        self.0.eq_ignore_ascii_case(keyword)
    }

    /// Whether it is a run of digits.
    pub fn is_number(self) -> bool {
        self.0.starts_with(|c: char| c.is_ascii_digit())
    }

    /// The word as it was typed.
    pub fn as_str(self) -> &'a str {
        self.0
    }
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&excerpt(self.0, Self::MAX_QUOTED_CHARS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_and_commas_only_separate() {
        for text in ["fire B7", "  fire\tB 7 ", "fire,B,,7"] {
            let words: Vec<_> = Words::new(text).map(Word::as_str).collect();
            assert_eq!(words, ["fire", "B", "7"]);
        }
    }

    #[test]
    fn a_wrong_number_says_what_is_wrong_with_it() {
        let why = |text| Words::new(text).cell().unwrap_err().to_string();
        assert_eq!(why("3"), "a column is missing");
        assert_eq!(why("-1,2"), "a row cannot be negative");
        assert_eq!(why("1,999"), "999 is too large for a column");
        assert_eq!(why("\x1b[2J"), "expected a row as a number, not `\u{fffd}`");
    }
}

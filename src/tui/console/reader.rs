use std::io::{self, BufRead, Read};
use std::sync::mpsc;
use std::thread;

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const MAX_LINE_BYTES: u64 = 4096;

/// A line of input: an entry for the game's dialogue, or a word that works in every game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Entry(String),
    Help,
    Resign,
    Claim,
    /// Gives up the match for a new one.
    New,
    Quit,
    EndOfInput,
}

impl Line {
    fn parse(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        match line.to_lowercase().as_str() {
            "quit" | "exit" | "save" => Self::Quit,
            "help" | "?" => Self::Help,
            "resign" => Self::Resign,
            "claim" => Self::Claim,
            "new" => Self::New,
            _ => Self::Entry(line.into()),
        }
    }

    pub fn is_quit(&self) -> bool {
        matches!(self, Self::Quit | Self::EndOfInput)
    }

    /// As it might have been typed.
    pub fn text(&self) -> &str {
        match self {
            Self::Entry(text) => text,
            Self::Help => "help",
            Self::Resign => "resign",
            Self::Claim => "claim",
            Self::New => "new",
            Self::Quit => "quit",
            Self::EndOfInput => "",
        }
    }
}

/// Reads standard input, one line at a time. It has a plain thread, since a read cannot be
/// cancelled and would delay a runtime's shutdown.
pub struct Reader {
    requests: mpsc::Sender<()>,
    lines: UnboundedReceiver<Line>,
}

impl Reader {
    /// It reads the first line at once.
    pub fn start() -> Self {
        let (requests, wanted) = mpsc::channel();
        let (sender, lines) = unbounded_channel();
        thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Ok(Some(line)) = read_line(&mut stdin) {
                if sender.send(Line::parse(&line)).is_err() || wanted.recv().is_err() {
                    return;
                }
            }
            sender.send(Line::EndOfInput).ok();
        });
        Self { requests, lines }
    }

    /// One that reads nothing, for a console at which nobody plays.
    pub fn closed() -> Self {
        Self { requests: mpsc::channel().0, lines: unbounded_channel().1 }
    }

    /// Lets it read one more line.
    pub fn read_next(&self) {
        self.requests.send(()).ok();
    }

    /// None after [`Line::EndOfInput`].
    pub async fn next(&mut self) -> Option<Line> {
        self.lines.recv().await
    }
}

/// The rest of an overlong line is dropped.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if source.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 == MAX_LINE_BYTES
        && !line.ends_with(b"\n")
    {
        source.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::conformance::CONSOLE_WORDS;

    #[test]
    fn the_words_that_no_game_may_use_are_the_consoles() {
        assert!(CONSOLE_WORDS.iter().all(|word| !matches!(Line::parse(word), Line::Entry(_))));
    }
}

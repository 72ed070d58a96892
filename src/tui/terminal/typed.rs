use std::io::{self, BufRead, Read};
use std::sync::mpsc;
use std::thread;

use actix::{Message, Recipient};

use super::Command;

const LONGEST_LINE: u64 = 4096;

#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[rtype(result = "()")]
pub enum Typed {
    Entry(String),
    Command(Command),
    /// Gives up the match for another.
    New,
    Quit,
    End,
}

impl Typed {
    fn parse(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        match line.to_lowercase().as_str() {
            "quit" | "exit" | "save" => Self::Quit,
            "help" | "?" => Self::Command(Command::Help),
            "resign" => Self::Command(Command::Resign),
            "claim" => Self::Command(Command::Claim),
            "new" => Self::New,
            _ => Self::Entry(line.into()),
        }
    }

    /// As it might have been typed.
    pub fn text(&self) -> &str {
        match self {
            Self::Entry(text) => text,
            Self::Command(Command::Help) => "help",
            Self::Command(Command::Resign) => "resign",
            Self::Command(Command::Claim) => "claim",
            Self::New => "new",
            Self::Quit => "quit",
            Self::End => "",
        }
    }
}

/// Reads standard input, one line ahead of its use. It has a plain thread, since a read cannot be
/// cancelled and would hold up a runtime's shutdown.
pub struct Reader(mpsc::Sender<()>);

impl Reader {
    pub fn start(recipient: Recipient<Typed>) -> Self {
        let (more, wanted) = mpsc::channel();
        thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Ok(Some(line)) = read_line(&mut stdin) {
                recipient.do_send(Typed::parse(&line));
                if wanted.recv().is_err() {
                    return;
                }
            }
            recipient.do_send(Typed::End);
        });
        Self(more)
    }

    pub fn read_next(&self) {
        self.0.send(()).ok();
    }
}

/// The rest of an overlong line is dropped.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if source.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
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
        assert!(CONSOLE_WORDS.iter().all(|word| !matches!(Typed::parse(word), Typed::Entry(_))));
    }
}

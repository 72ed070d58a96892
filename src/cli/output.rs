//! What commands print outside a match.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::json;

use crate::runtime::Report;
use crate::text::{Text, shell_quoted};
use crate::tui::read_line;
use crate::tui::terminal::mode::{self, Stream};

/// Whether a person types at a terminal that shows the output.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn print(text: &Text) {
    mode::print(Stream::Out, format!("{text:#}"));
}

/// A line on standard error.
pub fn note(line: impl Display) {
    mode::print(Stream::Err, format!("{line}\n"));
}

pub fn print_json(game: &str, report: &Report) {
    let result = json!({
        "game": game,
        "players": report.names,
        "actions": report.actions,
        "outcome": report.end.outcome(),
        "journal": report.journal.as_deref().map(Path::to_string_lossy),
    });
    print_line(result);
}

/// A line for programs to read, exactly as it is.
pub fn print_line(line: impl Display) {
    mode::leave();
    writeln!(io::stdout(), "{line}").ok();
}

/// Asks for one line. None at the end of input.
pub async fn ask(question: String) -> Option<String> {
    mode::leave();
    let mut stdout = io::stdout();
    write!(stdout, "{question}").and_then(|()| stdout.flush()).ok()?;
    // On a plain thread, since a read cannot be cancelled.
    let (sender, line) = tokio::sync::oneshot::channel();
    std::thread::spawn(|| sender.send(read_line(&mut io::stdin().lock())));
    let line = line.await.ok().and_then(Result::ok).flatten();
    if line.is_none() || !io::stdin().is_terminal() {
        print_line("");
    }
    Some(line?.trim().to_owned())
}

/// What this command is called, for a line to be typed again. Another crate may have built it.
pub fn command_name() -> String {
    let called = std::env::args_os().next().unwrap_or_default();
    Path::new(&called).file_stem().map_or("playhouse".into(), |name| shell_quoted(Path::new(name)))
}

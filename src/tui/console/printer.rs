use std::io::{self, IsTerminal, Write};

use unicode_width::UnicodeWidthStr;

use crate::model::printable;
use crate::text::{Color, Style, Text};
use crate::tui::terminal::{self, wants_color};

const CLEAR_WITH_SCROLLBACK: &str = "\x1b[H\x1b[2J\x1b[3J";
/// The assumed number of rows, if the terminal does not report its size.
const DEFAULT_HEIGHT: usize = 100;
const ERASE_LINE: &str = "\r\x1b[2K";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
/// Scrolls if the cursor is on the last row. A vertical tab keeps its column, unlike a newline.
const MAKE_ROOM: &str = "\x0b\x1b[A";
const INSERT_ROW: &str = "\r\x1b[L";
const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

/// Standard output: lines of text, with a status line and a question kept below them.
pub struct Printer {
    unwritten: String,
    has_color: bool,
    /// Whether a person types at it, so that it echoes.
    pub is_interactive: bool,
    /// Whether the terminal knows no escape sequences.
    is_dumb: bool,
    /// Whether a person may be looking, if only through a pipe.
    is_watched: bool,
    /// The status line that was last written, if a redraw need not write it again.
    status: Option<String>,
    /// Whether the status line is right above the cursor.
    is_status_above: bool,
    /// Whether the cursor stands after a question.
    is_asking: bool,
    /// Whether the current line was typed just now, so that the terminal has shown it already.
    has_echoed: bool,
}

impl Printer {
    pub fn new() -> Self {
        let (input, output) = (io::stdin().is_terminal(), io::stdout().is_terminal());
        Self {
            unwritten: String::new(),
            has_color: wants_color(),
            is_interactive: input && output,
            is_dumb: terminal::is_dumb(),
            is_watched: input || output,
            status: None,
            is_status_above: false,
            is_asking: false,
            has_echoed: false,
        }
    }

    /// Whether rows that are written can be changed.
    fn can_redraw(&self) -> bool {
        self.is_interactive && !self.is_dumb
    }

    pub fn print(&mut self, text: &Text) {
        if text.is_empty() {
            return;
        }
        let fits = |width| text.to_string().lines().all(|line| line.width() <= width);
        if self.can_redraw() && self.is_asking && terminal::width().is_some_and(fits) {
            return self.insert_above_footer(text);
        }
        self.retract_footer();
        self.push(text);
    }

    /// Leaves the question's row as it is, since half an entry may stand there that we cannot see.
    fn insert_above_footer(&mut self, text: &Text) {
        let to_top = if self.is_status_above { UP } else { "" };
        for row in self.render(text).lines() {
            self.unwritten.extend([
                MAKE_ROOM,
                SAVE_CURSOR,
                to_top,
                INSERT_ROW,
                row,
                RESTORE_CURSOR,
                DOWN,
            ]);
        }
    }

    /// Clears the screen and its scrollback. A dumb terminal can only be scrolled until it is empty.
    pub fn clear(&mut self) {
        self.retract_footer();
        if self.is_watched && self.is_dumb {
            self.unwritten += &"\n".repeat(terminal::height().unwrap_or(DEFAULT_HEIGHT));
        } else if self.is_watched {
            self.unwritten.push_str(CLEAR_WITH_SCROLLBACK);
        }
    }

    /// A person has ended a line, and the terminal has echoed that.
    pub fn note_typed(&mut self) {
        if self.is_interactive {
            self.has_echoed = true;
            self.leave_footer();
        }
    }

    pub fn forget_echo(&mut self) {
        self.has_echoed = false;
    }

    /// Shows an entry after its question, unless it was typed there.
    pub fn echo(&mut self, entry: &str) {
        if self.is_asking {
            self.unwritten.push_str(&printable(entry));
            self.unwritten.push('\n');
            self.leave_footer();
        }
    }

    /// Erases the status line and the question, so that text can go where they were.
    pub fn retract_footer(&mut self) {
        if self.is_asking {
            self.unwritten.push_str(if self.can_redraw() { ERASE_LINE } else { "\n" });
        }
        if self.is_status_above {
            self.unwritten.extend([UP, ERASE_LINE]);
        }
        self.leave_footer();
    }

    fn leave_footer(&mut self) {
        self.is_asking = false;
        if std::mem::take(&mut self.is_status_above) {
            self.status = None;
        }
    }

    /// Writes all that is pending, and whatever is missing of the status line and the question.
    pub fn flush(&mut self, status: Option<&str>, question: Option<&str>) -> io::Result<()> {
        let (status, question) = if self.has_echoed { (None, None) } else { (status, question) };
        if let Some(status) = status.filter(|&status| self.status.as_deref() != Some(status)) {
            self.draw_status(status);
        }
        if let Some(question) = question.filter(|_| !self.is_asking) {
            self.push(&Text::of(Style::BOLD, question));
            self.unwritten.pop();
            self.is_asking = true;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(std::mem::take(&mut self.unwritten).as_bytes())?;
        stdout.flush()
    }

    fn draw_status(&mut self, status: &str) {
        let line = Text::of(Style::of(Color::Cyan), format_args!("-- {status}"));
        if self.is_status_above {
            // In place, so that what is being typed stays.
            self.unwritten.extend([SAVE_CURSOR, UP, ERASE_LINE]);
            self.push_unwrapped(&line);
            self.unwritten.push_str(RESTORE_CURSOR);
        } else if self.can_redraw() {
            self.retract_footer();
            self.push_unwrapped(&line);
            self.is_status_above = true;
        } else {
            self.print(&line);
        }
        self.status = Some(status.into());
    }

    /// Keeps a line to one row, so that it can be erased.
    fn push_unwrapped(&mut self, line: &Text) {
        self.unwritten.push_str(WRAP_OFF);
        self.push(line);
        self.unwritten.push_str(WRAP_ON);
    }

    fn push(&mut self, text: &Text) {
        self.unwritten += &self.render(text);
    }

    fn render(&self, text: &Text) -> String {
        if self.has_color { format!("{text:#}") } else { format!("{text}") }
    }
}

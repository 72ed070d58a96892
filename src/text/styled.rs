use std::fmt::{self, Display};
use std::iter;
use std::path::Path;

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use crate::model::printable;

/// One of the terminal's own colours, which its theme keeps readable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Color {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
}

/// How a piece of [`Text`] looks where colour is on. It must never be all that tells something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style(anstyle::Style);

impl Style {
    /// The terminal's usual text.
    pub const PLAIN: Self = Self(anstyle::Style::new());
    /// Text that stands out.
    pub const BOLD: Self = Self::PLAIN.bold();
    /// Text that recedes.
    pub const DIM: Self = Self(anstyle::Style::new().dimmed());

    /// Text in `color`.
    pub const fn of(color: Color) -> Self {
        let color = match color {
            Color::Red => AnsiColor::Red,
            Color::Green => AnsiColor::Green,
            Color::Yellow => AnsiColor::Yellow,
            Color::Blue => AnsiColor::Blue,
            Color::Magenta => AnsiColor::Magenta,
            Color::Cyan => AnsiColor::Cyan,
            Color::White => AnsiColor::White,
        };
        Self(color.on_default())
    }

    /// The same style, in bold.
    #[must_use]
    pub const fn bold(self) -> Self {
        Self(self.0.bold())
    }

    pub(crate) fn to_ansi(self) -> anstyle::Style {
        self.0
    }
}

/// Styled lines for people to read. Whatever is put in stays text: it cannot control a terminal.
///
/// It prints without its styles, or with them as `{:#}`, and each line ends with a newline.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    spans: Vec<(Style, String)>,
}

impl Text {
    pub(crate) const EMPTY: Self = Self { spans: Vec::new() };

    /// No lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// `content` in one style.
    pub fn of(style: Style, content: impl Display) -> Self {
        let mut text = Self::new();
        text.styled(style, content);
        text
    }

    /// The line that says why an entry is wrong.
    pub fn warning(reason: impl Display) -> Self {
        Self::of(Style::of(Color::Yellow), format_args!("! {reason}"))
    }

    /// Continues the current line. A `\n` in `content` ends it.
    pub fn plain(&mut self, content: impl Display) -> &mut Self {
        self.styled(Style::PLAIN, content)
    }

    /// Continues the current line in `style`. A `\n` in `content` ends it.
    pub fn styled(&mut self, style: Style, content: impl Display) -> &mut Self {
        for (index, line) in content.to_string().split('\n').enumerate() {
            if index > 0 {
                self.end_line();
            }
            if !line.is_empty() {
                self.push(style, &printable(line));
            }
        }
        self
    }

    /// Ends the current line, or adds an empty one.
    pub fn end_line(&mut self) -> &mut Self {
        self.push(Style::PLAIN, "\n");
        self
    }

    /// Adds the lines of `other` below these.
    pub fn append(&mut self, other: Self) -> &mut Self {
        if self.has_open_line() && !other.is_empty() {
            self.end_line();
        }
        self.spans.extend(other.spans);
        self
    }

    /// Adds a line for each thing to type, with its effect in a column beside it.
    pub(crate) fn entries(&mut self, rows: &[(&str, &str)]) -> &mut Self {
        let width = rows.iter().map(|(entry, _)| entry.len()).max().unwrap_or(0);
        for (entry, effect) in rows {
            self.styled(Style::BOLD, format_args!("  {entry:width$}  ")).plain(effect).end_line();
        }
        self
    }

    /// Whether it has no lines.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Without their styles.
    pub(crate) fn to_lines(&self) -> Vec<String> {
        self.to_string().lines().map(String::from).collect()
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = (Style, &str)> {
        self.spans.iter().map(|(style, span)| (*style, span.as_str()))
    }

    fn push(&mut self, style: Style, content: &str) {
        match self.spans.last_mut() {
            Some((last, span)) if *last == style => span.push_str(content),
            _ => self.spans.push((style, content.to_owned())),
        }
    }

    fn has_open_line(&self) -> bool {
        self.spans.last().is_some_and(|(_, span)| !span.ends_with('\n'))
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        Self::of(Style::PLAIN, content)
    }
}

impl From<String> for Text {
    fn from(content: String) -> Self {
        Self::of(Style::PLAIN, content)
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (Style(style), span) in &self.spans {
            let style = if f.alternate() { *style } else { anstyle::Style::new() };
            write!(f, "{style}{span}{style:#}")?;
        }
        if self.has_open_line() { writeln!(f) } else { Ok(()) }
    }
}

/// `name`, cut with an ellipsis if it is wider than `width`.
pub fn shortened(name: &str, width: usize) -> String {
    let mut name = name.to_owned();
    if name.width() > width {
        while name.width() >= width && name.pop().is_some() {}
        name.push('…');
    }
    name
}

/// Such as `1 cell` or `2 matches`, for a noun with a regular plural.
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    let ending = if count == N::from(1) { "" } else { plural };
    format!("{count} {noun}{ending}")
}

/// A path as it would be typed in a shell.
pub fn shell_quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) {
        return printable(&windows_quoted(&path)).into_owned();
    }
    printable(&shlex::try_quote(&path).unwrap_or_else(|_| path.clone())).into_owned()
}

/// For both PowerShell and `cmd` where one spelling serves both, and otherwise for PowerShell.
fn windows_quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"\/:._-".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if word.chars().all(|letter| is_plain(letter) || " '()[]&+,;=@#~".contains(letter)) {
        // A backslash before the closing quote would escape it.
        format!("\"{word}{}\"", if word.ends_with('\\') { "." } else { "" })
    } else {
        // PowerShell takes curly quotes for straight ones.
        let doubled = |letter| iter::repeat_n(letter, 1 + usize::from("'‘’‚‛".contains(letter)));
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_one_word_in_a_windows_shell() {
        assert_eq!(windows_quoted(r"C:\class\bo"), r"C:\class\bo");
        assert_eq!(windows_quoted(r"class\Bo's bot (2)"), r#""class\Bo's bot (2)""#);
        assert_eq!(windows_quoted(r"my bot\"), r#""my bot\.""#);
        assert_eq!(windows_quoted("[::1]:7878"), r#""[::1]:7878""#);
        assert_eq!(windows_quoted("$(it's)’"), "'$(it''s)’’'");
    }

    #[test]
    fn only_styles_become_escapes() {
        let mut text = Text::from("a\x1b[2J\n");
        text.styled(Style::of(Color::Red), "b").append(Text::from("c"));
        assert_eq!(format!("{text}"), "a\u{fffd}[2J\nb\nc\n");
        assert_eq!(format!("{text:#}"), "a\u{fffd}[2J\n\x1b[31mb\x1b[0m\nc\n");
    }
}

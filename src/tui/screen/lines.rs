//! Helpers to convert, clip and wrap styled lines.

use std::time::Duration;

use anstyle::{AnsiColor, Effects};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::theme;
use crate::text::{self, Text};

/// Converts a console style. White becomes the default text colour, so it shows on a white
/// background.
pub fn screen_style(style: text::Style) -> Style {
    let ansi = style.to_ansi();
    let fg = match ansi.get_fg_color() {
        Some(anstyle::Color::Ansi(color)) => match color {
            AnsiColor::Red => Some(Color::Red),
            AnsiColor::Green => Some(Color::Green),
            AnsiColor::Yellow => Some(Color::Yellow),
            AnsiColor::Blue => Some(Color::LightBlue),
            AnsiColor::Magenta => Some(Color::Magenta),
            AnsiColor::Cyan => Some(Color::Cyan),
            _ => None,
        },
        _ => None,
    };
    let mut add_modifier = Modifier::empty();
    add_modifier.set(Modifier::BOLD, ansi.get_effects().contains(Effects::BOLD));
    add_modifier.set(Modifier::DIM, ansi.get_effects().contains(Effects::DIMMED));
    Style { fg, add_modifier, ..Style::new() }
}

pub fn lines_of(text: &Text) -> Vec<Line<'static>> {
    let mut lines = vec![Line::default()];
    for (style, span) in text.spans() {
        for (index, piece) in span.split('\n').enumerate() {
            if index > 0 {
                lines.push(Line::default());
            }
            if let Some(line) = lines.last_mut() {
                line.push_span(Span::styled(piece.to_owned(), screen_style(style)));
            }
        }
    }
    lines.pop_if(|last| last.width() == 0);
    lines
}

/// `line`, cut with an ellipsis if it is wider than `width`.
pub fn clipped(mut line: Line<'_>, width: u16) -> Line<'_> {
    let width = usize::from(width);
    if line.width() <= width {
        return line;
    }
    let mut available = width.saturating_sub(1);
    let mut is_cut = false;
    for span in &mut line.spans {
        let fits = |c: &char| {
            let rest = available.checked_sub(c.encode_utf8(&mut [0; 4]).width());
            (available, is_cut) = (rest.unwrap_or(0), is_cut || rest.is_none());
            !is_cut
        };
        span.content = span.content.chars().take_while(fits).collect();
    }
    line.push_span(if width > 0 { "…" } else { "" });
    line
}

/// `line` in rows of at most `width`, broken at spaces where it has any.
pub fn wrapped(line: &Line<'_>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(2));
    let mut rest = line.styled_graphemes(Style::new()).collect::<Vec<_>>();
    let mut rows = Vec::new();
    loop {
        let mut used = 0;
        let overflow = rest.iter().position(|grapheme| {
            used += grapheme.symbol.width();
            used > width
        });
        let space = |at: usize| rest[..=at].iter().rposition(|it| it.symbol == " ");
        let end = overflow.map_or(rest.len(), |at| space(at).unwrap_or(at).max(1));
        let spans = rest.drain(..end).map(|it| Span::styled(it.symbol.to_owned(), it.style));
        rows.push(Line { alignment: line.alignment, ..spans.collect() });
        rest.drain(..rest.iter().take_while(|it| it.symbol == " ").count());
        if rest.is_empty() {
            return rows;
        }
    }
}

/// A progress bar of `width` columns. It is empty only at 0, and full only at `whole`.
pub fn bar(part: usize, whole: usize, width: usize, style: Style) -> [Span<'static>; 2] {
    let filled = (part.min(whole) * width / whole.max(1)).max(part.min(1)).min(width);
    [
        Span::styled("━".repeat(filled), style),
        Span::styled("┈".repeat(width - filled), theme::MUTED),
    ]
}

/// Formats a time as minutes and seconds, such as `12:07`.
pub fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_count_twice_when_a_line_is_cut() {
        let cut = |width| clipped(Line::from(vec!["a".into(), "日本b".into()]), width).to_string();
        assert_eq!([0, 3, 4, 6].map(cut), ["", "a…", "a日…", "a日本b"]);
    }

    #[test]
    fn a_line_breaks_at_spaces_and_inside_a_word_that_is_too_long() {
        let rows = wrapped(&"go to abcdefgh".into(), 5);
        assert_eq!(rows.iter().map(Line::to_string).collect::<Vec<_>>(), ["go to", "abcde", "fgh"]);
    }
}

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::model::printable;
use crate::tui::screen::{Key, theme};

const MAX_CHARS: usize = 200;

/// One row of a [`Form`](super::Form).
#[derive(Clone)]
pub struct Field {
    pub label: String,
    /// Empty for a field of text that is left at its default.
    pub value: String,
    pub(super) help: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Choice(Vec<String>),
    /// Holds the placeholder, which is shown while the field is empty.
    Text(String),
    Secret,
}

impl Field {
    pub fn choice(label: &str, value: &str, choices: Vec<String>, help: &str) -> Self {
        Self { value: value.into(), ..Self::of(label, Kind::Choice(choices), help) }
    }

    pub fn text(label: &str, default: &str, help: &str) -> Self {
        Self::of(label, Kind::Text(default.into()), help)
    }

    pub fn secret(label: &str, help: &str) -> Self {
        Self::of(label, Kind::Secret, help)
    }

    fn of(label: &str, kind: Kind, help: &str) -> Self {
        Self { label: label.into(), value: String::new(), help: help.into(), kind }
    }

    /// Sets the value, unless this is a choice field and `value` is not one of its choices.
    pub fn restore(&mut self, value: &str) {
        if !matches!(&self.kind, Kind::Choice(choices) if !choices.iter().any(|it| it == value)) {
            self.value = value.into();
        }
    }

    /// The value, trimmed unless the field is a secret.
    pub fn entry(&self) -> &str {
        if matches!(self.kind, Kind::Secret) { &self.value } else { self.value.trim() }
    }

    pub(super) fn is_choice(&self) -> bool {
        matches!(self.kind, Kind::Choice(_))
    }

    pub(super) fn edit(&mut self, key: Key) {
        match (&self.kind, key) {
            (Kind::Choice(choices), Key::Left | Key::Right | Key::Char(' ')) => {
                let at = choices.iter().position(|choice| *choice == self.value).unwrap_or(0);
                let step = if key == Key::Left { choices.len() - 1 } else { 1 };
                self.value = choices[(at + step) % choices.len()].clone();
            }
            (Kind::Choice(_), _) => {}
            (_, Key::Char(typed)) if self.value.chars().count() < MAX_CHARS => {
                self.value.push(typed)
            }
            (_, Key::Backspace) => drop(self.value.pop()),
            (_, Key::Delete) => self.value.clear(),
            _ => {}
        }
    }

    /// Adds the first line of `text` that is not empty. A choice field takes none.
    pub(super) fn paste(&mut self, text: &str) {
        let line = text.split(['\r', '\n']).find(|line| !line.is_empty());
        if let Some(line) = line.filter(|_| !self.is_choice()) {
            printable(line).chars().for_each(|typed| self.edit(Key::Char(typed)));
        }
    }

    /// Renders the value. Long text is scrolled to its end, where the caret is.
    pub(super) fn line(&self, has_focus: bool, width: u16) -> Line<'static> {
        let caret = Span::styled(if has_focus { " " } else { "" }, theme::SELECTED);
        let mut shown = match &self.kind {
            Kind::Choice(_) if has_focus => {
                return Line::styled(format!("‹ {} ›", self.value), theme::ACCENT.bold());
            }
            Kind::Choice(_) => return format!("‹ {} ›", self.value).into(),
            Kind::Text(default) if self.value.is_empty() => {
                return vec!["  ".into(), caret, Span::styled(default.clone(), theme::MUTED)]
                    .into();
            }
            Kind::Text(_) => self.value.clone(),
            Kind::Secret => "•".repeat(self.value.chars().count()),
        };
        while shown.width() > usize::from(width.saturating_sub(3)) {
            shown.remove(0);
        }
        vec!["  ".into(), shown.into(), caret].into()
    }
}

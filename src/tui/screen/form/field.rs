use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::model::printable;
use crate::tui::screen::{Key, theme};

const MAX_CHARS: usize = 200;

/// One row of a [`Form`](super::Form).
pub struct Field {
    pub(super) label: String,
    /// Shown below the form while the field has the focus.
    pub(super) help: String,
    /// Shown under the value at all times.
    pub(super) note: String,
    kind: Kind,
}

enum Kind {
    Choice {
        choices: Vec<String>,
        chosen: usize,
    },
    /// The placeholder is shown while the value is empty.
    Text {
        value: String,
        placeholder: String,
    },
    Secret(String),
    /// With the text beside it.
    Button(String),
}

/// What a person has done to a field.
pub enum Edit {
    /// With the index of the choice.
    Chose(usize),
    /// With the whole new value.
    Typed(String),
    Pressed,
}

impl Field {
    /// `chosen` is an index into `choices`.
    pub fn choice(label: &str, choices: Vec<String>, chosen: usize, help: &str) -> Self {
        Self::of(label, Kind::Choice { choices, chosen }, help)
    }

    pub fn text(label: &str, value: &str, placeholder: &str, help: &str) -> Self {
        Self::of(label, Kind::Text { value: value.into(), placeholder: placeholder.into() }, help)
    }

    pub fn secret(label: &str, value: &str, help: &str) -> Self {
        Self::of(label, Kind::Secret(value.into()), help)
    }

    pub fn button(label: &str, detail: &str, help: &str) -> Self {
        Self::of(label, Kind::Button(detail.into()), help)
    }

    fn of(label: &str, kind: Kind, help: &str) -> Self {
        Self { label: label.into(), help: help.into(), note: String::new(), kind }
    }

    #[must_use]
    pub fn with_note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn is_choice(&self) -> bool {
        matches!(self.kind, Kind::Choice { .. })
    }

    pub(super) fn is_button(&self) -> bool {
        matches!(self.kind, Kind::Button(_))
    }

    pub(super) fn edit(&self, key: Key) -> Option<Edit> {
        match (&self.kind, key) {
            (Kind::Choice { choices, chosen }, Key::Left | Key::Right | Key::Char(' ')) => {
                let step = if key == Key::Left { choices.len() - 1 } else { 1 };
                (choices.len() > 1).then(|| Edit::Chose((chosen + step) % choices.len()))
            }
            (Kind::Button(_), Key::Enter | Key::Char(' ')) => Some(Edit::Pressed),
            (_, Key::Char(typed)) => self.append(&typed.to_string()),
            (Kind::Text { value, .. } | Kind::Secret(value), Key::Backspace) => {
                let mut rest = value.chars();
                rest.next_back();
                Some(Edit::Typed(rest.collect()))
            }
            (Kind::Text { .. } | Kind::Secret(_), Key::Delete) => Some(Edit::Typed(String::new())),
            _ => None,
        }
    }

    /// Adds the first line of `text` that is not empty.
    pub(super) fn paste(&self, text: &str) -> Option<Edit> {
        self.append(&printable(text.split(['\r', '\n']).find(|line| !line.is_empty())?))
    }

    fn append(&self, text: &str) -> Option<Edit> {
        let (Kind::Text { value, .. } | Kind::Secret(value)) = &self.kind else { return None };
        Some(Edit::Typed(value.chars().chain(text.chars()).take(MAX_CHARS).collect()))
    }

    /// Renders the value. Long text is scrolled to its end, where the caret is.
    pub(super) fn line(&self, has_focus: bool, width: u16) -> Line<'static> {
        let caret = Span::styled(if has_focus { " " } else { "" }, theme::SELECTED);
        let muted = |text: &str| Span::styled(printable(text).into_owned(), theme::MUTED);
        let text = match &self.kind {
            Kind::Choice { choices, chosen } => {
                let style = if has_focus { theme::ACCENT.bold() } else { theme::PLAIN };
                let [left, right] = if choices.len() > 1 { ['‹', '›'] } else { [' '; 2] };
                let value = printable(&choices[*chosen]);
                return Line::styled(format!("{left} {value} {right}"), style);
            }
            Kind::Button(detail) => return vec!["  ".into(), muted(detail)].into(),
            Kind::Text { value, placeholder } if value.is_empty() => {
                return vec!["  ".into(), caret, muted(placeholder)].into();
            }
            Kind::Text { value, .. } => printable(value).chars().take(MAX_CHARS).collect(),
            Kind::Secret(value) => "•".repeat(value.chars().count()),
        };
        let mut shown = text.chars();
        while shown.as_str().width() > usize::from(width.saturating_sub(3)) {
            shown.next();
        }
        vec!["  ".into(), shown.collect::<String>().into(), caret].into()
    }
}

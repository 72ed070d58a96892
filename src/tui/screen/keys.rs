use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Canvas, Input, Key, theme};

const GAP: u16 = 2;

/// A key and what it does. Clicking the hint acts as pressing the key.
#[derive(Clone, Debug)]
pub struct KeyHint {
    pub label: String,
    pub effect: &'static str,
    key: Option<Key>,
}

impl KeyHint {
    pub fn new(key: Key, effect: &'static str) -> Self {
        let label = match key {
            Key::Char(' ') => "Space".into(),
            Key::Char(letter) => letter.into(),
            Key::Enter => "Enter".into(),
            other => other.to_string(),
        };
        Self { label, effect, key: Some(key) }
    }

    pub fn letter(letter: char, effect: &'static str) -> Self {
        Self::new(Key::Char(letter), effect)
    }

    /// For several keys, or the mouse.
    pub fn group(label: &str, effect: &'static str) -> Self {
        Self { label: label.into(), effect, key: None }
    }

    pub fn arrows(effect: &'static str) -> Self {
        Self::group("←↑↓→", effect)
    }

    fn line(&self) -> Line<'_> {
        let label = Span::styled(&self.label, theme::ACCENT.bold());
        Line::from(vec![label, " ".into(), self.effect.into()])
    }

    /// Fills the canvas's last row: `always` at its right end, and as many of `main` as fit.
    pub fn draw_row(canvas: &mut Canvas, main: &[Self], always: &[Self]) {
        let window = canvas.area();
        let width = |hint: &Self| hint.line().width() as u16;
        let reserved = always.iter().map(|hint| width(hint) + GAP).sum::<u16>();
        let divide = (window.width + 1).saturating_sub(reserved);
        for (hints, mut x, end) in
            [(main, 1, divide.saturating_sub(GAP)), (always, divide, window.width)]
        {
            for hint in hints {
                let area = Rect::new(x, window.bottom() - 1, width(hint), 1);
                if area.right() > end {
                    break;
                }
                canvas.line(area, hint.line());
                if let Some(key) = hint.key {
                    canvas.hotspot(area, Input::Press(key));
                }
                x = area.right() + GAP;
            }
        }
    }
}

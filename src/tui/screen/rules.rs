use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Canvas, Input, Key, KeyHint, centred, lines_of, theme, wrapped};
use crate::text::Text;

const WIDTH: u16 = 90;

/// A popup with the rules and all keys.
#[derive(Default)]
pub struct RulesSheet {
    /// The first visible row.
    top: usize,
}

impl RulesSheet {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, rules: &Text, keys: &[KeyHint]) {
        let width = WIDTH.min(area.width);
        let mut rows: Vec<_> =
            lines_of(rules).iter().flat_map(|it| wrapped(it, width - 4)).collect();
        rows.push(Line::default());
        let entry = |hint: &KeyHint| {
            let label = Span::styled(format!("{:>11}  ", hint.label), theme::ACCENT.bold());
            [label, format!("{:24}", hint.effect).into()]
        };
        rows.extend(keys.chunks(2).map(|pair| pair.iter().flat_map(entry).collect::<Line>()));

        let sheet = centred(area, width, rows.len() as u16 + 2);
        let inner = canvas.popup(sheet, "Rules and keys").inner(Margin::new(1, 0));
        let hidden = rows.len().saturating_sub(inner.height.into());
        self.top = self.top.min(hidden);
        canvas.lines(inner, rows.split_off(self.top));
        let close_hint =
            if hidden > 0 { "↑↓ scroll, any other key closes" } else { "any key closes" };
        canvas.caption(sheet, sheet.bottom() - 1, Line::from(close_hint).right_aligned());
        canvas.hotspot(canvas.area(), Input::Press(Key::Esc));
    }

    /// Returns whether the popup stays open.
    pub fn handle_input(&mut self, input: Input) -> bool {
        let step = match input {
            Input::Press(Key::Up) => -1,
            Input::Press(Key::Down) => 1,
            Input::Scroll { rows, .. } => rows.into(),
            Input::Press(_) => return false,
            _ => 0,
        };
        self.top = self.top.saturating_add_signed(step);
        true
    }
}

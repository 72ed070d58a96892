use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Canvas, Input, Key};

/// Rows of text over the screen. The arrows and the wheel scroll them, and any other key closes it.
#[derive(Default)]
pub struct Popup {
    /// The first visible row.
    top: usize,
}

impl Popup {
    /// The columns that its frame and margins take.
    pub const FRAME_WIDTH: u16 = 4;

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, title: &str, mut rows: Vec<Line<'_>>) {
        let inner = canvas.popup(area, title).inner(Margin::new(1, 0));
        let hidden = rows.len().saturating_sub(inner.height.into());
        self.top = self.top.min(hidden);
        canvas.lines(inner, rows.split_off(self.top));
        let hint =
            if hidden > 0 { "↑↓ scroll, any other key closes" } else { "any key closes" };
        canvas.caption(area, area.bottom() - 1, Line::from(hint).right_aligned());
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

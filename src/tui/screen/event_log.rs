use std::collections::VecDeque;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Canvas, lines_of, theme, wrapped};
use crate::text::Text;

/// More than the tallest window shows.
const MAX_LINES: usize = 150;

/// The most recent events of a match, as text.
#[derive(Default)]
pub struct EventLog(VecDeque<Line<'static>>);

impl EventLog {
    pub fn add(&mut self, text: &Text) {
        self.0.extend(lines_of(text));
        self.0.drain(..self.0.len().saturating_sub(MAX_LINES));
    }

    /// The last `count` lines, oldest first.
    pub fn latest(&self, count: usize) -> impl Iterator<Item = Line<'static>> {
        self.0.iter().skip(self.0.len().saturating_sub(count)).cloned()
    }

    /// Draws a panel with as many of the latest lines as fit.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.panel(area, "Log", theme::MUTED).inner(Margin::new(1, 0));
        let height = usize::from(inner.height);
        let mut rows: Vec<_> =
            self.latest(height).flat_map(|it| wrapped(&it, inner.width)).collect();
        canvas.lines(inner, rows.split_off(rows.len().saturating_sub(height)));
    }
}

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Constraint, Position, Rect, Size};
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::{Input, clipped, theme};

/// One rendered frame of the window, with its clickable areas. Drawing past the edge is clipped.
pub struct Canvas {
    pub buffer: Buffer,
    /// The time of this frame.
    pub now: Instant,
    /// When the frame must be redrawn even without input.
    pub expires: Option<Instant>,
    hotspots: Vec<(Rect, Input)>,
}

impl Canvas {
    pub fn new(size: Size, now: Instant) -> Self {
        let buffer = Buffer::empty(Rect::from((Position::ORIGIN, size)));
        Self { buffer, now, expires: None, hotspots: Vec::new() }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Requests a redraw at `time`, for a clock or an animation.
    pub fn expire_at(&mut self, time: Instant) {
        self.expires = Some(self.expires.map_or(time, |earlier| earlier.min(time)));
    }

    /// Maps a click in `area` to `input`. Later hotspots take priority over earlier ones.
    pub fn hotspot(&mut self, area: Rect, input: Input) {
        self.hotspots.push((area, input));
    }

    pub fn input_at(&self, position: Position) -> Option<Input> {
        let mut topmost_first = self.hotspots.iter().rev();
        topmost_first.find(|(area, _)| area.contains(position)).map(|&(_, input)| input)
    }

    /// Writes in the first row of `area`, with an ellipsis if the line is too long.
    pub fn line<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) {
        let line = clipped(line.into(), area.width);
        // A line's own style would fill the whole row.
        let width = line.width() as u16;
        let spare = area.width.saturating_sub(width);
        let indent = match line.alignment {
            Some(Alignment::Center) => spare / 2,
            Some(Alignment::Right) => spare,
            _ => 0,
        };
        self.render(line, Rect { x: area.x + indent, width, height: area.height.min(1), ..area });
    }

    /// Writes as many of `lines` as `area` has rows.
    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Draws a border with a title, and returns the area inside it.
    pub fn panel<'a>(&mut self, area: Rect, title: impl Into<Line<'a>>, border: Style) -> Rect {
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        let content = block.inner(area);
        self.render(block, area);
        self.caption(area, area.y, title.into().patch_style(theme::STRONG));
        content
    }

    /// Writes on the row `y` of a panel's frame.
    pub fn caption(&mut self, panel: Rect, y: u16, caption: Line<'_>) {
        let inner = Rect::new(panel.x + 2, y, panel.width.saturating_sub(4), 1);
        let mut caption = clipped(caption, inner.width.saturating_sub(2));
        if caption.width() > 0 {
            caption.spans.insert(0, " ".into());
            caption.spans.push(" ".into());
            caption.style = Style::reset().patch(caption.style);
            self.line(inner, caption);
        }
    }

    pub fn clear(&mut self, area: Rect) {
        self.render(Clear, area);
    }

    /// Draws a modal panel: it clears what is under it and removes all earlier hotspots.
    pub fn popup<'a>(&mut self, area: Rect, title: impl Into<Line<'a>>) -> Rect {
        self.hotspots.clear();
        self.clear(area);
        self.panel(area, title, theme::ACCENT)
    }

    /// Writes `label` in the middle of a grid's cell, whose last column is a gap.
    pub fn label(&mut self, cell: Rect, label: &str, style: Style) {
        let row = Rect::new(cell.x, cell.y + (cell.height - 1) / 2, cell.width - 1, 1);
        self.line(row, Line::styled(label, style).centered());
    }

    /// As [`label`](Self::label), on a tile of the style's colour with a gap all around.
    pub fn tile(&mut self, cell: Rect, label: &str, style: Style) {
        let (width, middle) = (usize::from(cell.width - 1), cell.y + (cell.height - 1) / 2);
        let edge = style.remove_modifier(Modifier::BOLD);
        for row in cell.rows() {
            let line = match row.y {
                y if y == middle && !label.is_empty() => {
                    Line::styled(format!("{label:^width$}"), style.reversed())
                }
                y if y < middle && y == cell.y => Line::styled("▄".repeat(width), edge),
                y if y > middle && y + 1 == cell.bottom() => Line::styled("▀".repeat(width), edge),
                _ => Line::styled("█".repeat(width), edge),
            };
            self.line(row, line);
        }
    }

    /// Draws a cursor in the gaps on both sides of a grid's cell, so that the cell stays as it is.
    pub fn flank(&mut self, cell: Rect, symbols: [&str; 2]) {
        let y = cell.y + (cell.height - 1) / 2;
        for (x, symbol) in [cell.x - 1, cell.right() - 1].into_iter().zip(symbols) {
            self.clear(Rect::new(x, y, 1, 1));
            self.line(Rect::new(x, y, 1, 1), Line::styled(symbol, theme::SELECTED));
        }
    }

    fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.area()), &mut self.buffer);
    }
}

/// A `width` by `height` rectangle centred in `area`, shrunk to fit.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

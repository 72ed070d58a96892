//! A scrolling view of a grid that follows a cursor.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;

use super::{Canvas, Input, Key, theme};
use crate::model::{Cell, Extent};

/// The cells that one notch of the wheel scrolls.
const WHEEL_STEP: i16 = 3;
const PAGE: i16 = 10;

/// The cursor and scroll position, which persist between frames.
#[derive(Clone, Copy)]
pub struct Viewport {
    cursor: Cell,
    /// The top-left visible cell.
    corner: Cell,
    /// How many cells around the cursor are kept visible. It is 0 for the mouse, or the grid would
    /// scroll away from under the pointer.
    margin: u8,
    /// The size of the visible part in the last frame.
    shown: Extent,
}

/// The visible part of a grid, and the size of its cells.
#[derive(Clone)]
pub struct GridLayout {
    pub cell: Size,
    extent: Extent,
    rows: Range<u8>,
    cols: Range<u8>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            cursor: Cell::new(0, 0),
            corner: Cell::new(0, 0),
            margin: 0,
            shown: Extent::square(u8::MAX),
        }
    }
}

impl Viewport {
    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn shows(&self, cell: Cell) -> bool {
        let Self { corner, shown, .. } = *self;
        let offset = cell.row.checked_sub(corner.row).zip(cell.col.checked_sub(corner.col));
        offset.is_some_and(|(row, col)| shown.contains(Cell::new(row, col)))
    }

    /// Moves the cursor, and scrolls to show its neighbours too.
    pub fn go_to(&mut self, cell: Cell) {
        (self.cursor, self.margin) = (cell, 1);
    }

    /// Moves the cursor to where the mouse is.
    pub fn point_at(&mut self, cell: Cell) {
        (self.cursor, self.margin) = (cell, 0);
    }

    /// Handles the arrows, the page keys and the wheel. Returns whether `input` was one of them.
    pub fn handle_input(&mut self, input: Input, extent: Extent) -> bool {
        let shifted = |cell: Cell, rows: i16, cols: i16| {
            let along = |at: u8, by: i16, end: u8| {
                (i16::from(at) + by).min(i16::from(end) - 1).max(0) as u8
            };
            Cell::new(along(cell.row, rows, extent.rows), along(cell.col, cols, extent.cols))
        };
        let (rows, cols) = match input {
            _ if let Some((rows, cols)) = input.arrow() => (rows.into(), cols.into()),
            Input::Press(Key::PageUp) => (-PAGE, 0),
            Input::Press(Key::PageDown) => (PAGE, 0),
            Input::Press(Key::Home) => (0, -PAGE),
            Input::Press(Key::End) => (0, PAGE),
            Input::Scroll { rows, cols } => {
                let (rows, cols) = (WHEEL_STEP * i16::from(rows), WHEEL_STEP * i16::from(cols));
                self.corner = shifted(self.corner, rows, cols);
                (rows, cols)
            }
            _ => return false,
        };
        self.go_to(shifted(self.cursor, rows, cols));
        true
    }

    /// Picks the first size in `cells` at which the whole grid fits `available`. If none does, uses
    /// the last and scrolls.
    pub fn layout(&mut self, extent: Extent, available: Size, cells: &[Size]) -> GridLayout {
        let count = |cell: Size| (available.height / cell.height, available.width / cell.width);
        let fits = |&cell: &Size| {
            let (rows, cols) = count(cell);
            rows >= extent.rows.into() && cols >= extent.cols.into()
        };
        let cell = cells.iter().copied().find(fits).unwrap_or(cells[cells.len() - 1]);
        let (rows, cols) = count(cell);
        let rows = self.span(self.corner.row, self.cursor.row, rows, extent.rows);
        let cols = self.span(self.corner.col, self.cursor.col, cols, extent.cols);
        self.corner = Cell::new(rows.start, cols.start);
        self.shown = Extent { rows: rows.len() as u8, cols: cols.len() as u8 };
        GridLayout { cell, extent, rows, cols }
    }

    /// The visible range along one axis: up to `available` of `all` cells, containing `cursor` and
    /// starting as close to `start` as possible.
    fn span(&self, start: u8, cursor: u8, available: u16, all: u8) -> Range<u8> {
        let shown = available.min(all.into()) as u8;
        let earliest = cursor.saturating_add(self.margin + 1).saturating_sub(shown);
        let start = start.max(earliest).min(cursor.saturating_sub(self.margin)).min(all - shown);
        start..start + shown
    }
}

impl GridLayout {
    pub fn size(&self) -> Size {
        Size::new(
            self.cell.width * self.cols.len() as u16,
            self.cell.height * self.rows.len() as u16,
        )
    }

    /// Each visible cell with its screen area, given that the first is at `origin`.
    pub fn cells(&self, origin: Position) -> impl Iterator<Item = (Cell, Rect)> {
        self.rows.clone().flat_map(move |row| {
            self.cols.clone().map(move |col| {
                let x = origin.x + self.cell.width * u16::from(col - self.cols.start);
                let y = origin.y + self.cell.height * u16::from(row - self.rows.start);
                (Cell::new(row, col), Rect::from((Position::new(x, y), self.cell)))
            })
        })
    }

    /// Labels the columns above the grid, and the rows in the `gutter` columns to its left.
    pub fn label(
        &self,
        canvas: &mut Canvas,
        origin: Position,
        gutter: u16,
        marked: Option<Cell>,
        name: impl Fn(Cell) -> [String; 2],
    ) {
        let style = |is_marked| if is_marked { theme::ACCENT.bold() } else { theme::MUTED };
        for (cell, area) in self.cells(origin) {
            if cell.row == self.rows.start {
                let ([_, col], above) = (name(cell), Rect { y: origin.y - 1, height: 1, ..area });
                canvas.label(above, &col, style(marked.is_some_and(|it| it.col == cell.col)));
            }
            if cell.col == self.cols.start {
                let [row, _] = name(cell);
                let row = Line::styled(row, style(marked.is_some_and(|it| it.row == cell.row)));
                let y = area.y + (area.height - 1) / 2;
                canvas.line(Rect::new(origin.x - gutter, y, gutter - 1, 1), row.right_aligned());
            }
        }
    }

    /// Draws a scroll arrow on each side of `frame` where the grid continues.
    pub fn mark_edges(&self, canvas: &mut Canvas, frame: Rect) {
        let (x, y) = (frame.right() - 4, frame.y + frame.height / 2);
        for (has_more, arrow, x, y, rows, cols) in [
            (self.rows.start > 0, "↑", x, frame.y, -1, 0),
            (self.rows.end < self.extent.rows, "↓", x, frame.bottom() - 1, 1, 0),
            (self.cols.start > 0, "←", frame.x, y, 0, -1),
            (self.cols.end < self.extent.cols, "→", frame.right() - 1, y, 0, 1),
        ] {
            if has_more {
                let area = Rect::new(x, y, 1, 1);
                canvas.line(area, Line::styled(arrow, theme::SELECTED.not_dim()));
                canvas.hotspot(area, Input::Scroll { rows, cols });
            }
        }
    }
}

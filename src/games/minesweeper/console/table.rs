//! Lays a grid out with its row and column numbers, in bands that fit the terminal.

use crate::model::{Cell, Extent};
use crate::text::{Style, Text};

/// The row's number on each side, and the space before the right one.
const MARGINS: usize = 5;

pub struct Table {
    pub extent: Extent,
    /// How many characters each cell has, beside the space before it: 1 or 2.
    pub cell_width: usize,
    pub line_width: usize,
    /// The cell to put in brackets.
    pub latest: Option<Cell>,
}

impl Table {
    pub fn draw(&self, glyph: impl Fn(Cell) -> (Style, String)) -> Text {
        let columns: Vec<_> = (0..self.extent.cols).collect();
        let mut text = Text::new();
        for band in columns.chunks(self.band_width()) {
            text.end_line();
            self.heading(&mut text, band);
            for row in 0..self.extent.rows {
                self.row(&mut text, row, band, &glyph);
            }
        }
        text
    }

    /// All columns if they fit, and else a round number of them.
    fn band_width(&self) -> usize {
        match self.line_width.saturating_sub(MARGINS) / (self.cell_width + 1) {
            max if max >= self.extent.cols.into() => max,
            max @ 10.. => max - max % 10,
            max => max.max(1),
        }
    }

    /// Narrow columns have their numbers written downward, the tens above the units.
    fn heading(&self, text: &mut Text, band: &[u8]) {
        let mut line = |label: &dyn Fn(u8) -> String| {
            let labels: String = band.iter().map(|&col| label(col)).collect();
            text.styled(Style::DIM, format_args!("  {labels}\n"));
        };
        if self.cell_width > 1 {
            return line(&|col| format!(" {col:2}"));
        }
        if band.iter().any(|&col| col >= 10) {
            line(&|col| if col < 10 { "  ".into() } else { format!(" {}", col / 10) });
        }
        line(&|col| format!(" {}", col % 10));
    }

    fn row(&self, text: &mut Text, row: u8, band: &[u8], glyph: &impl Fn(Cell) -> (Style, String)) {
        text.styled(Style::DIM, format_args!("{row:2}"));
        let mut gap = ' ';
        for cell in band.iter().map(|&col| Cell::new(row, col)) {
            let (is_latest, (style, content)) = (self.latest == Some(cell), glyph(cell));
            text.plain(if is_latest { '[' } else { gap }).styled(style, content);
            gap = if is_latest { ']' } else { ' ' };
        }
        text.plain(gap).styled(Style::DIM, row).end_line();
    }
}

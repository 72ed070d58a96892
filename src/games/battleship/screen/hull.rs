//! How one cell of a ship looks. A ship is joined across the gaps between its own cells, and ends
//! in a point, so that touching ships stay apart.

use std::ops::Range;

use ratatui::layout::{Rect, Size};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::games::battleship::Berth;
use crate::model::Cell;
use crate::tui::screen::Canvas;

/// The widest hull, in columns.
const MAX_BEAM: u16 = 5;

/// The part of a ship that lies on one cell.
#[derive(Clone, Copy)]
pub struct Section {
    /// From the top or the left.
    index: u16,
    length: u16,
    is_vertical: bool,
}

pub struct Paint<'a> {
    pub style: Style,
    pub is_wreck: bool,
    /// Written on the section, such as the sign of a hit.
    pub label: Option<&'a str>,
}

impl Section {
    /// For a cell whose ship is not known.
    pub const ALONE: Self = Self { index: 0, length: 1, is_vertical: false };

    pub fn of(berth: Berth, cell: Cell) -> Option<Self> {
        let [first, last] = berth.ends();
        berth.contains(cell).then(|| Self {
            index: first.distance(cell).into(),
            length: berth.length() as u16,
            is_vertical: first.row < last.row,
        })
    }

    pub fn draw(self, canvas: &mut Canvas, place: Rect, paint: &Paint<'_>) {
        if place.height == 1 {
            canvas.line(place, self.thin(place.width, paint));
        } else {
            canvas.lines(place, (0..place.height).map(|y| self.row(place.as_size(), y, paint)));
        }
    }

    /// The symbol for a cell that is one row high.
    pub fn symbol(self, is_wreck: bool) -> char {
        let [afloat, wreck] = match (self.is_vertical, self.index == 0, self.is_last()) {
            (_, true, true) => ['◆', '◇'],
            (false, true, _) => ['◄', '◁'],
            (false, _, true) => ['►', '▷'],
            (false, ..) => ['═', '┄'],
            (true, true, _) => ['▲', '△'],
            (true, _, true) => ['▼', '▽'],
            (true, ..) => ['║', '┆'],
        };
        if is_wreck { wreck } else { afloat }
    }

    fn is_last(self) -> bool {
        self.index + 1 == self.length
    }

    fn thin(self, width: u16, paint: &Paint<'_>) -> Line<'static> {
        let middle = paint.label.map_or_else(|| self.symbol(paint.is_wreck).into(), String::from);
        let spare = usize::from(width).saturating_sub(middle.chars().count());
        let before = spare.saturating_sub(1) / 2;
        let link = |is_end: bool, count: usize| match (is_end || self.is_vertical, paint.is_wreck) {
            (true, _) => " ".repeat(count),
            (false, true) => "┄".repeat(count),
            (false, false) => "═".repeat(count),
        };
        let [left, right] = [link(self.index == 0, before), link(self.is_last(), spare - before)];
        Line::styled(format!("{left}{middle}{right}"), paint.style)
    }

    /// Row `y` of a larger cell. Each character is two pixels, one above the other.
    fn row(self, size: Size, y: u16, paint: &Paint<'_>) -> Line<'static> {
        let plain = paint.style.remove_modifier(Modifier::BOLD);
        // A hull with an even beam cannot end in one pixel, so it ends in a triangle.
        let has_tip = size.height > 2 && !self.is_vertical && self.is_last() && self.length > 1;
        let pixels = |x| match [2 * y, 2 * y + 1].map(|y| self.covers(size, x, y)) {
            [true, true] if has_tip && x + 2 == size.width => self.symbol(paint.is_wreck),
            [true, true] if paint.is_wreck => '▒',
            [true, true] => '█',
            [true, false] => '▀',
            [false, true] => '▄',
            [false, false] => ' ',
        };
        let hull =
            |columns: Range<u16>| Span::styled(columns.map(pixels).collect::<String>(), plain);
        let label = paint.label.or((!paint.is_wreck).then_some("▪"));
        let Some(label) = label.filter(|_| y == (size.height - 1) / 2) else {
            return hull(0..size.width).into();
        };
        let width = label.chars().count() as u16;
        let start = (size.width - 1).saturating_sub(width) / 2;
        let label = Span::styled(label.to_owned(), paint.style.reversed());
        Line::from(vec![hull(0..start), label, hull(start + width..size.width)])
    }

    /// Whether the hull covers a pixel of this cell. The last column and pixel row are gaps, and
    /// so is the first pixel row of a cell that is three rows high.
    fn covers(self, size: Size, x: u16, y: u16) -> bool {
        let (columns, rows) = (0..size.width - 1, size.height - 2..2 * size.height - 1);
        let (along, pitch, extent, across, beam) = if self.is_vertical {
            let margin = columns.end.saturating_sub(MAX_BEAM) / 2;
            (y, 2 * size.height, rows, x, margin..columns.end - margin)
        } else {
            (x, size.width, columns, y, rows)
        };
        let along = self.index * pitch + along;
        let bow = (self.length - 1) * pitch + extent.end - 1;
        let (Some(from_stern), Some(from_bow)) =
            (along.checked_sub(extent.start), bow.checked_sub(along))
        else {
            return false;
        };
        let half = (beam.len() as u16 - 1) / 2;
        let point = if beam.len() % 2 == 0 { from_bow / 2 } else { from_bow };
        let inset = half.saturating_sub(point).max((from_stern == 0 && beam.len() > 3).into());
        (beam.start + inset..beam.end - inset).contains(&across)
    }
}

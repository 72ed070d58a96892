//! One fleet's grid, in its frame.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::ScreenContext;
use super::hull::{Paint, Section};
use super::placement::Preview;
use crate::games::battleship::legend::{LEGEND, glyph, title};
use crate::games::battleship::notation::{CellName, column_letter};
use crate::games::battleship::{Berth, Mark, Phase, Ship};
use crate::model::{Cell, Extent, Seat};
use crate::tui::screen::{
    Canvas, GridLayout, Input, Target, Viewport, centred, screen_style, theme,
};

const CELLS: [Size; 5] =
    [Size::new(8, 3), Size::new(6, 3), Size::new(4, 2), Size::new(4, 1), Size::new(2, 1)];
/// The columns for the rows' numbers.
const GUTTER: u16 = 3;
/// The frame, with the rows' numbers and the columns' letters.
const BORDERS: Size = Size::new(2 + GUTTER, 3);
const MIN_WIDTH: u16 = 40;

/// What is drawn over a grid at the player's cursor.
pub enum Overlay {
    None,
    Ship(Preview),
    Crosshair(Cell),
}

/// What a panel shows beside the view's marks.
pub struct Contents {
    pub overlay: Overlay,
    /// The ships that are drawn whole.
    pub ships: Vec<Berth>,
    /// While the viewer places this fleet: the ships that are not on the grid.
    pub unplaced: Vec<Ship>,
    /// What the latest shot did.
    pub shot_result: String,
}

pub struct GridPanel<'a> {
    context: ScreenContext<'a>,
    owner: Seat,
    layout: GridLayout,
    contents: Contents,
}

impl<'a> GridPanel<'a> {
    pub fn layout(
        context: ScreenContext<'a>,
        owner: Seat,
        viewport: &mut Viewport,
        available: Size,
        contents: Contents,
    ) -> Self {
        let available =
            Size::new(available.width - BORDERS.width, available.height - BORDERS.height);
        let layout = viewport.layout(Extent::square(context.view.size()), available, &CELLS);
        Self { context, owner, layout, contents }
    }

    pub fn size(&self) -> Size {
        let Size { width, height } = self.layout.size();
        Size::new((width + BORDERS.width).max(MIN_WIDTH), height + BORDERS.height)
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect) {
        let (view, owner) = (self.context.view, self.owner);
        let (border, aim) = match &self.contents.overlay {
            Overlay::None => (theme::MUTED, None),
            Overlay::Ship(preview) => (theme::ACCENT, Some(preview.grip)),
            Overlay::Crosshair(cell) => (theme::ACCENT, Some(*cell)),
        };
        let mut heading = Line::from(title(self.context.scene, owner));
        if let Some(cell) = view.last_shot_at(owner) {
            heading.push_span(Span::styled(
                format!("  {} {}", CellName(cell), self.contents.shot_result),
                theme::PLAIN.not_bold(),
            ));
        }
        let available = canvas.panel(frame, heading, border);
        canvas.caption(frame, frame.bottom() - 1, self.fleet().centered());

        let left = centred(available, self.layout.size().width + GUTTER, available.height).x;
        let origin = Position::new(left + GUTTER, available.y + 1);
        self.layout.label(canvas, origin, GUTTER, aim, |cell| {
            [(cell.row + 1).to_string(), column_letter(cell.col).into()]
        });
        for (cell, place) in self.layout.cells(origin) {
            if let Some(mark) = view.board(owner).get(cell) {
                self.draw_cell(canvas, cell, place, mark);
            }
            canvas.hotspot(place, Input::Click(Target::Cell(owner.index(), cell)));
        }
        let mut cells = self.layout.cells(origin);
        if let Some((_, place)) = cells.find(|&(cell, _)| self.crosshair() == Some(cell)) {
            canvas.flank(place, ["›", "‹"]);
        }
        self.layout.mark_edges(canvas, frame);
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: Cell, place: Rect, mark: Mark) {
        if let Overlay::Ship(preview) = &self.contents.overlay
            && let Some(section) = Section::of(preview.berth, cell)
        {
            let (style, label) = match preview.error {
                None => (theme::ACCENT.bold(), (place.height > 1).then_some("+")),
                Some(_) => (theme::WARNING.bold(), Some("!")),
            };
            return section.draw(canvas, place, &Paint { style, is_wreck: false, label });
        }
        let section = self.contents.ships.iter().find_map(|&berth| Section::of(berth, cell));
        let mark = if mark == Mark::Unexplored && section.is_some() { Mark::Ship } else { mark };
        let is_last = self.context.view.last_shot_at(self.owner) == Some(cell);
        let (mut style, mut label) = (style_of(mark), symbol_of(mark).to_owned());
        if mark == Mark::Sunk && place.height == 1 {
            label = section.unwrap_or(Section::ALONE).symbol(true).into();
        } else if mark == Mark::Sunk {
            label = symbol_of(Mark::Hit).into();
        }
        if is_last && place.width > 3 {
            (style, label) = (style.bold(), format!("[{label}]"));
        } else if is_last {
            style = style.bold().underlined();
        }
        match (mark, section) {
            (Mark::Unexplored, _) if self.crosshair() == Some(cell) => {
                canvas.tile(place, &label, theme::ACCENT.bold());
            }
            (Mark::Unexplored | Mark::Miss, _) => canvas.label(place, &label, style),
            (Mark::Hit, None) => canvas.tile(place, &label, style),
            (_, section) => {
                let label = (mark == Mark::Hit || is_last).then_some(label.as_str());
                let paint = Paint { style, is_wreck: mark == Mark::Sunk, label };
                section.unwrap_or(Section::ALONE).draw(canvas, place, &paint);
            }
        }
    }

    fn crosshair(&self) -> Option<Cell> {
        if let Overlay::Crosshair(cell) = self.contents.overlay { Some(cell) } else { None }
    }

    /// What each mark looks like at this size.
    pub fn legend(&self) -> Line<'static> {
        let entry = |(mark, meaning)| {
            let sample = match mark {
                Mark::Ship if self.layout.cell.height == 1 => "◄═►",
                Mark::Sunk if self.layout.cell.height == 1 => "◁┄▷",
                _ => symbol_of(mark),
            };
            [
                Span::styled(sample, style_of(mark)),
                Span::styled(format!(" {meaning}  "), theme::MUTED),
            ]
        };
        let mut line: Line = LEGEND.into_iter().flat_map(entry).collect();
        line.extend([Span::styled("[ ]", theme::STRONG), Span::styled(" last shot", theme::MUTED)]);
        let rounds_left = self.context.view.rounds_left();
        line.extend(rounds_left.map(|rounds| format!("  {rounds} rounds left").into()));
        line
    }

    /// Each ship as a row of pips, or by its length where those do not fit.
    fn fleet(&self) -> Line<'static> {
        let (view, owner) = (self.context.view, self.owner);
        if view.phase() == Phase::Placing && view.seat() != Some(owner) {
            return if view.is_ready(owner) { "ready" } else { "placing…" }.into();
        }
        let is_placing = view.phase() == Phase::Placing;
        let mut listed: Vec<_> =
            if is_placing { self.contents.unplaced.clone() } else { view.afloat(owner).collect() };
        let fits = view.fleet().map(|ship| u16::from(ship.length()) + 1).sum::<u16>() + 6
            <= self.size().width;
        let pips = |ship: Ship| {
            let is_listed =
                listed.iter().position(|&it| it == ship).map(|at| listed.remove(at)).is_some();
            let (pip, style) = match (is_placing, is_listed) {
                (true, true) => ("○", theme::MUTED),
                (false, false) => ("✕", style_of(Mark::Sunk)),
                _ => ("●", theme::GOOD),
            };
            let length = ship.length();
            [
                " ".into(),
                Span::styled(
                    if fits { pip.repeat(length.into()) } else { format!("{pip}{length}") },
                    style,
                ),
            ]
        };
        view.fleet().flat_map(pips).skip(1).collect()
    }
}

fn style_of(mark: Mark) -> Style {
    screen_style(glyph(mark).0)
}

fn symbol_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Unexplored => "~",
        Mark::Miss => "•",
        Mark::Ship => "█",
        Mark::Hit => "✕",
        Mark::Sunk => "▒",
    }
}

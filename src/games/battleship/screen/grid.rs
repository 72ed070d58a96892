//! One fleet's grid, in its frame.

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::{Line, Span};

use super::ScreenContext;
use super::placement::Preview;
use crate::games::battleship::legend::{glyph, title};
use crate::games::battleship::notation::{CellName, column_letter};
use crate::games::battleship::{Mark, Phase, Ship};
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

pub struct GridPanel<'a> {
    context: ScreenContext<'a>,
    owner: Seat,
    layout: GridLayout,
    overlay: Overlay,
    /// What the latest shot did.
    shot_result: String,
}

impl<'a> GridPanel<'a> {
    pub fn layout(
        context: ScreenContext<'a>,
        owner: Seat,
        viewport: &mut Viewport,
        available: Size,
        overlay: Overlay,
        shot_result: String,
    ) -> Self {
        let available =
            Size::new(available.width - BORDERS.width, available.height - BORDERS.height);
        let layout = viewport.layout(Extent::square(context.view.size()), available, &CELLS);
        Self { context, owner, layout, overlay, shot_result }
    }

    pub fn size(&self) -> Size {
        let Size { width, height } = self.layout.size();
        Size::new((width + BORDERS.width).max(MIN_WIDTH), height + BORDERS.height)
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect) {
        let (view, owner) = (self.context.view, self.owner);
        let (border, aim) = match &self.overlay {
            Overlay::None => (theme::MUTED, None),
            Overlay::Ship(preview) => (theme::ACCENT, Some(preview.berth.ends()[0])),
            Overlay::Crosshair(cell) => (theme::ACCENT, Some(*cell)),
        };
        let mut heading = Line::from(title(self.context.scene, owner));
        if let Some(cell) = view.last_shot_at(owner) {
            heading.push_span(Span::styled(
                format!("  {} {}", CellName(cell), self.shot_result),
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
        self.layout.mark_edges(canvas, frame);
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: Cell, place: Rect, mark: Mark) {
        let (style, symbol) = glyph(mark);
        let is_last = self.context.view.last_shot_at(self.owner) == Some(cell);
        let is_wide = place.width > 3;
        let between =
            |left, right| if is_wide { format!("{left}{symbol}{right}") } else { symbol.into() };
        let (label, style) = match is_last {
            true if is_wide => (between('[', ']'), screen_style(style).bold()),
            true => (symbol.into(), screen_style(style).bold().underlined()),
            false => (symbol.into(), screen_style(style)),
        };
        match &self.overlay {
            Overlay::Ship(Preview { berth, error: None, .. }) if berth.contains(cell) => {
                canvas.tile(place, "+", theme::ACCENT.bold());
            }
            Overlay::Ship(preview) if preview.berth.contains(cell) => {
                canvas.tile(place, "✕", theme::WARNING.bold())
            }
            Overlay::Crosshair(aim) if *aim == cell => {
                let label = if is_last { label } else { between('›', '‹') };
                canvas.tile(place, &label, theme::ACCENT.bold())
            }
            _ if matches!(mark, Mark::Unexplored | Mark::Miss) => {
                canvas.label(place, &label, style)
            }
            _ => canvas.tile(place, &label, style),
        }
    }

    /// Each ship as a row of pips, or by its length where those do not fit.
    fn fleet(&self) -> Line<'static> {
        let (view, owner) = (self.context.view, self.owner);
        if view.phase() == Phase::Placing && view.seat() != Some(owner) {
            return if view.is_ready(owner) { "ready" } else { "placing…" }.into();
        }
        let is_placing = view.phase() == Phase::Placing;
        let mut listed: Vec<_> =
            if is_placing { view.unplaced().collect() } else { view.afloat(owner).collect() };
        let fits = view.fleet().map(|ship| u16::from(ship.length()) + 1).sum::<u16>() + 6
            <= self.size().width;
        let pips = |ship: Ship| {
            let is_listed =
                listed.iter().position(|&it| it == ship).map(|at| listed.remove(at)).is_some();
            let (pip, style) = match (is_placing, is_listed) {
                (true, true) => ("○", theme::MUTED),
                (false, false) => ("✕", screen_style(glyph(Mark::Sunk).0)),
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

//! Minesweeper on the full screen.

mod sidebar;
mod stopwatch;
mod tiles;
mod victory;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;
use stopwatch::Stopwatch;

use super::hint::Hint;
use super::{Action, Event, Minesweeper, Phase, Tile};
use crate::tui::screen::{
    Canvas, Input, Key, KeyHint, Response, Screen, Target, Viewport, centred, theme,
};

type ScreenContext<'a> = crate::tui::screen::ScreenContext<'a, Minesweeper>;

/// With the smallest cell size, the expert level and the sidebar fit exactly in 80 columns.
const CELLS: [Size; 4] = [Size::new(6, 3), Size::new(4, 2), Size::new(3, 1), Size::new(2, 1)];
/// The frame, and the gap before the first column.
const BORDERS: Size = Size::new(3, 2);

#[derive(Default)]
pub struct MinesweeperScreen {
    viewport: Viewport,
    stopwatch: Stopwatch,
    /// Present while it is shown.
    hint: Option<Hint>,
}

impl Screen<Minesweeper> for MinesweeperScreen {
    fn update(&mut self, context: ScreenContext<'_>, events: &[Event]) {
        let latest = events.last().and_then(|event| event.cell());
        if let Some(cell) = latest.filter(|_| context.player.is_none()) {
            self.viewport.go_to(cell);
        }
        if let Some(cell) = context.view.missed_safe_cell().filter(|&it| !self.viewport.shows(it)) {
            self.viewport.go_to(cell);
        }
        if let Some((now, played)) = context.now.zip(context.played) {
            self.stopwatch.set(now, played);
        }
        if let Some(now) =
            context.now.filter(|_| latest.is_some() || context.view.phase != Phase::Playing)
        {
            self.stopwatch.on_action(now, context.view.phase == Phase::Playing);
        }
        let is_hinting = self.hint.is_some() && context.view.phase == Phase::Playing;
        self.hint = is_hinting.then(|| Hint::of(context.view));
    }

    fn draw(&mut self, context: ScreenContext<'_>, canvas: &mut Canvas, area: Rect) {
        let (view, extent) = (context.view, context.view.grid.extent());
        let room =
            Size::new(area.width - sidebar::WIDTH - BORDERS.width, area.height - BORDERS.height);
        let layout = self.viewport.layout(extent, room, &CELLS);
        let width = layout.size().width + BORDERS.width;
        let height = layout.size().height + BORDERS.height;
        let mut whole = centred(area, width + sidebar::WIDTH, height.max(sidebar::HEIGHT));
        if view.phase == Phase::Won {
            whole = victory::surround(canvas, area, whole);
        }

        let frame = Rect { width, height, ..whole };
        let (title, border) = match view.phase {
            Phase::Playing if view.no_guess => {
                (format!("{}×{}, no guess", extent.rows, extent.cols), theme::ACCENT)
            }
            Phase::Playing => (format!("{}×{}", extent.rows, extent.cols), theme::ACCENT),
            Phase::Won => ("Cleared!".into(), theme::GOOD),
            Phase::Lost => ("Lost".into(), theme::BAD),
        };
        let origin = canvas.panel(frame, title, border).inner(Margin::new(1, 0)).as_position();
        let cursor = Some(self.viewport.cursor()).filter(|_| view.phase == Phase::Playing);
        let safe = view.missed_safe_cell();
        for (cell, place) in layout.cells(origin) {
            let risk = self.hint.as_ref().and_then(|hint| hint.risk(cell));
            match view.grid.get(cell).unwrap_or(Tile::Hidden) {
                tile if safe == Some(cell) => tiles::draw_safe(canvas, place, tile),
                Tile::Hidden | Tile::Doubt if view.phase == Phase::Won => {
                    tiles::draw(canvas, place, Tile::Flag, None, false);
                }
                tile => tiles::draw(canvas, place, tile, risk, cursor == Some(cell)),
            }
            canvas.hotspot(place, Input::Click(Target::Cell(0, cell)));
        }
        if let Some((_, place)) = layout.cells(origin).find(|&(cell, _)| cursor == Some(cell)) {
            canvas.flank(place, ["[", "]"]);
        }
        layout.mark_edges(canvas, frame);
        sidebar::draw(
            self,
            context,
            canvas,
            Rect { x: frame.right(), width: sidebar::WIDTH, ..whole },
        );
    }

    fn status_line(&self, context: ScreenContext<'_>) -> Line<'static> {
        let note = self.hint.as_ref().and_then(Hint::note);
        let message = note.map(Line::from).or_else(|| context.log.latest(1).next());
        message.unwrap_or_default().patch_style(theme::MUTED)
    }

    fn keys(&self, context: ScreenContext<'_>) -> Vec<KeyHint> {
        let hint = KeyHint::letter('h', if self.hint.is_some() { "hide hint" } else { "hint" });
        match (context.view.phase, context.player) {
            (Phase::Playing, Some(_)) => vec![
                KeyHint::arrows("move"),
                KeyHint::letter(' ', "reveal or chord"),
                KeyHint::letter('f', "flag"),
                hint,
                KeyHint::group("Left click", "reveal or chord"),
                KeyHint::group("Right click", "flag, ?, no mark"),
                KeyHint::group("Wheel", "scroll; Shift: sideways"),
            ],
            (Phase::Playing, None) => vec![hint],
            _ => Vec::new(),
        }
    }

    fn shows_hint(&self) -> bool {
        self.hint.is_some()
    }

    fn handle_input(&mut self, context: ScreenContext<'_>, input: Input) -> Response<Action> {
        let view = context.view;
        if let Some(Target::Cell(_, cell)) = input.target() {
            self.viewport.point_at(cell);
        }
        let cursor = self.viewport.cursor();
        if self.viewport.handle_input(input, view.grid.extent()) {
            return Response::Handled;
        }
        if view.phase != Phase::Playing {
            return Response::Ignored;
        }
        if input == Input::Press(Key::Char('h')) {
            self.hint = self.hint.is_none().then(|| Hint::of(view));
            return Response::Handled;
        }
        if context.player.is_none() {
            Response::Ignored
        } else if input.is_confirm_or_click() {
            Response::Act(view.open(cursor))
        } else if matches!(input, Input::RightClick(_) | Input::Press(Key::Char('f' | 'm'))) {
            Response::Act(Action::Mark(cursor))
        } else {
            Response::Ignored
        }
    }
}

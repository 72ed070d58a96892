//! Battleship on the full screen.

mod grid;
mod placement;

use grid::{GridPanel, Overlay};
use itertools::Itertools;
use placement::PlacementState;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::legend::{LEGEND, glyph, owners};
use super::{Action, Battleship, Event, Phase, View};
use crate::model::{Extent, Illegal, Seat};
use crate::tui::screen::{
    Canvas, Input, Key, KeyHint, Response, Screen, Target, Viewport, centred, screen_style, theme,
};

type ScreenContext<'a> = crate::tui::screen::ScreenContext<'a, Battleship>;

/// The minimum and maximum height of the log.
const LOG_HEIGHTS: (u16, u16) = (4, 12);

#[derive(Default)]
pub struct BattleshipScreen {
    /// Indexed by the seat that owns the grid.
    viewports: [Viewport; 2],
    placing: PlacementState,
    /// What the latest shot at each grid did.
    shot_results: [String; 2],
    /// The grid that the mouse was last over, which the wheel scrolls.
    hovered: Option<usize>,
}

/// The owner of the grid that the player's cursor is on.
fn active(context: ScreenContext<'_>) -> Option<Seat> {
    let seat = context.view.seat().filter(|_| context.player.is_some())?;
    match context.view.phase() {
        Phase::Placing => context.view.unplaced().next().and(Some(seat)),
        Phase::Firing => Some(context.view.target_of(seat)),
        Phase::Over => None,
    }
}

impl BattleshipScreen {
    /// Scrolls the grids that have no cursor.
    fn scroll_idle(&mut self, context: ScreenContext<'_>, input: Input) -> Response<Action> {
        let (rows, cols) = match input {
            Input::Scroll { rows, cols } => (rows, cols),
            _ if let Some(step) = input.arrow() => step,
            _ => return Response::Ignored,
        };
        let extent = Extent::square(context.view.size());
        for owner in context.view.seats().filter(|&owner| active(context) != Some(owner)) {
            self.viewports[owner.index()].handle_input(Input::Scroll { rows, cols }, extent);
        }
        Response::Handled
    }

    fn overlay(&self, context: ScreenContext<'_>, owner: Seat) -> Overlay {
        let cursor = self.viewports[owner.index()].cursor();
        match self.placing.preview(context.view, cursor) {
            _ if active(context) != Some(owner) => Overlay::None,
            Some(preview) => Overlay::Ship(preview),
            None => Overlay::Crosshair(cursor),
        }
    }
}

impl Screen<Battleship> for BattleshipScreen {
    fn update(&mut self, context: ScreenContext<'_>, events: &[Event]) {
        for event in events {
            let (seat, cell, shot_result) = match *event {
                Event::Miss { seat, cell } => (seat, cell, "miss".into()),
                Event::Hit { seat, cell } => (seat, cell, "hit".into()),
                Event::Sunk { seat, cell, ship, .. } => (seat, cell, format!("{ship} sunk")),
                Event::Repeat { seat, cell } => (seat, cell, "wasted".into()),
                Event::Placed { .. } | Event::Ready { .. } => continue,
            };
            // Events come from an untrusted host, so check the seat.
            if context.view.seats().contains(&seat) {
                let owner = context.view.target_of(seat);
                self.shot_results[owner.index()] = shot_result;
                if active(context) != Some(owner) {
                    self.viewports[owner.index()].go_to(cell);
                }
            }
        }
    }

    fn draw(&mut self, context: ScreenContext<'_>, canvas: &mut Canvas, area: Rect) {
        let count = context.view.seats().len() as u16;
        let available =
            Rect { width: area.width / count, height: area.height - 1, ..area }.as_size();
        let panel = |owner: Seat| {
            let (overlay, shot_result) =
                (self.overlay(context, owner), self.shot_results[owner.index()].clone());
            GridPanel::layout(
                context,
                owner,
                &mut self.viewports[owner.index()],
                available,
                overlay,
                shot_result,
            )
        };
        let panels: Vec<_> = owners(context.view).map(panel).collect();
        let size = panels[0].size();
        let spare = area.height - size.height - 1;
        let log = if spare < LOG_HEIGHTS.0 { 0 } else { spare.min(LOG_HEIGHTS.1) };
        let content = centred(area, (count * size.width).max(80), size.height + 1 + log);

        let grids =
            centred(Rect { height: size.height, ..content }, count * size.width, size.height);
        for (index, panel) in (0..).zip(panels) {
            panel
                .draw(canvas, Rect { x: grids.x + index * size.width, width: size.width, ..grids });
        }
        canvas.line(Rect { y: grids.bottom(), ..content }, legend(context.view).centered());
        if log > 0 {
            context.log.draw(canvas, Rect { y: grids.bottom() + 1, height: log, ..content });
        }
    }

    fn status_line(&self, context: ScreenContext<'_>) -> Line<'static> {
        match active(context).map(|owner| self.overlay(context, owner)) {
            Some(Overlay::Ship(preview)) => preview.status_line(),
            _ => {
                let recent = context.log.latest(2).map(|line| line.to_string()).collect_vec();
                let fits =
                    recent.iter().map(|it| it.width() + 2).sum::<usize>() <= context.scene.width();
                recent[usize::from(!fits && recent.len() > 1)..].join("  ").into()
            }
        }
    }

    fn keys(&self, context: ScreenContext<'_>) -> Vec<KeyHint> {
        match (active(context), context.view.phase()) {
            (None, _) => Vec::new(),
            (_, Phase::Placing) => vec![
                KeyHint::arrows("move"),
                KeyHint::new(Key::Enter, "place"),
                KeyHint::letter('r', "rotate"),
                KeyHint::letter('a', "random"),
                KeyHint::new(Key::Tab, "other ship"),
                KeyHint::group("Left click", "place"),
                KeyHint::group("Right click", "rotate"),
            ],
            _ => vec![
                KeyHint::arrows("aim"),
                KeyHint::new(Key::Enter, "fire"),
                KeyHint::group("Click", "fire"),
            ],
        }
    }

    fn handle_input(&mut self, context: ScreenContext<'_>, input: Input) -> Response<Action> {
        if let Some(Target::Cell(grid, _)) = input.target() {
            self.hovered = Some(grid);
        }
        let is_elsewhere = |owner: &Seat| {
            matches!(input, Input::Scroll { .. })
                && self.hovered.is_some_and(|it| it != owner.index())
        };
        let Some(owner) = active(context).filter(|owner| !is_elsewhere(owner)) else {
            return self.scroll_idle(context, input);
        };
        let viewport = &mut self.viewports[owner.index()];
        match input.target() {
            Some(Target::Cell(grid, cell)) if grid == owner.index() => viewport.point_at(cell),
            Some(_) if matches!(input, Input::Click(_)) => {
                return Response::Refused(Illegal::new(match context.view.phase() {
                    Phase::Placing => "place your ships on your own grid",
                    _ => "that is your own grid; fire at the other one",
                }));
            }
            Some(_) => return Response::Ignored,
            None if viewport.handle_input(input, Extent::square(context.view.size())) => {
                if let Some(preview) = self.placing.preview(context.view, viewport.cursor()) {
                    viewport.go_to(preview.berth.ends()[0]);
                }
                return Response::Handled;
            }
            None => {}
        }
        match (self.overlay(context, owner), input) {
            (Overlay::Ship(preview), _) if input.is_confirm_or_click() => {
                Response::Act(preview.action())
            }
            (Overlay::Ship(_), _) => self.placing.handle_input(input),
            (Overlay::Crosshair(cell), _) if input.is_confirm_or_click() => {
                Response::Act(Action::Fire(cell))
            }
            _ => Response::Ignored,
        }
    }
}

fn legend(view: &View) -> Line<'static> {
    let entry = |(mark, meaning)| {
        let (style, symbol) = glyph(mark);
        [
            Span::styled(symbol.to_string(), screen_style(style).bold()),
            Span::styled(format!(" {meaning}  "), theme::MUTED),
        ]
    };
    let mut line: Line = LEGEND.into_iter().flat_map(entry).collect();
    line.extend([Span::styled("[ ]", theme::STRONG), Span::styled(" last shot", theme::MUTED)]);
    line.extend(view.rounds_left().map(|rounds| format!("  {rounds} rounds left").into()));
    line
}

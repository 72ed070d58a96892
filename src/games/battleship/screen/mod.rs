//! Battleship on the full screen.

mod grid;
mod hull;
mod locate;
mod placement;
#[cfg(test)]
mod tests;

use grid::{Contents, GridPanel, Overlay};
use itertools::Itertools;
use placement::Draft;
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::legend::owners;
use super::{Action, Battleship, Berth, Event, Phase, Ship, View};
use crate::model::{Extent, Illegal, Rng, Seat};
use crate::tui::screen::{
    Canvas, Input, Key, KeyHint, Response, Screen, Target, Viewport, centred, theme,
};

type ScreenContext<'a> = crate::tui::screen::ScreenContext<'a, Battleship>;

/// The minimum and maximum height of the log.
const LOG_HEIGHTS: (u16, u16) = (4, 12);

pub struct BattleshipScreen {
    /// Indexed by the seat that owns the grid.
    viewports: [Viewport; 2],
    /// The player's fleet, from the start of placing until the host has all of it.
    draft: Option<Draft>,
    /// For each grid, the ships whose berths were told at some time.
    known: [Vec<(Ship, Berth)>; 2],
    /// For each grid, the ships that the latest view shows.
    located: [Vec<Berth>; 2],
    /// What the latest shot at each grid did.
    shot_results: [String; 2],
    /// The grid that the mouse was last over, which the wheel scrolls.
    hovered: Option<usize>,
    rng: Rng,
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
    pub fn new(rng: Rng) -> Self {
        Self {
            viewports: Default::default(),
            draft: None,
            known: Default::default(),
            located: Default::default(),
            shot_results: Default::default(),
            hovered: None,
            rng,
        }
    }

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
        if active(context) != Some(owner) || self.draft.as_ref().is_some_and(Draft::is_ready) {
            return Overlay::None;
        }
        let preview = self.draft.as_ref().and_then(|draft| draft.preview(cursor));
        preview.map_or(Overlay::Crosshair(cursor), Overlay::Ship)
    }

    fn contents(&self, context: ScreenContext<'_>, owner: Seat) -> Contents {
        let draft = self.draft.as_ref().filter(|_| active(context) == Some(owner));
        let (ships, unplaced) = match draft.map(Draft::layout) {
            Some(layout) => (
                layout.placed().map(|(_, berth)| berth).collect(),
                layout.unplaced().map(|index| layout.ship(index)).collect(),
            ),
            None => (self.located[owner.index()].clone(), context.view.unplaced().collect()),
        };
        let shot_result = self.shot_results[owner.index()].clone();
        Contents { overlay: self.overlay(context, owner), ships, unplaced, shot_result }
    }

    /// Remembers the viewer's own berths, which later views leave out, and fits the rest.
    fn locate_ships(&mut self, view: &View) {
        if let Some(seat) = view.seat() {
            let own = self.draft.as_ref().map(|draft| draft.layout().clone());
            if let Some(own) = view.layout().or(own) {
                let ships = own.placed().map(|(index, berth)| (own.ship(index), berth));
                self.known[seat.index()] = ships.collect();
            }
        }
        for owner in view.seats() {
            self.located[owner.index()] = locate::ships(view, owner, &self.known[owner.index()]);
        }
    }

    /// Handles what changes the draft, on the grid of `owner`.
    fn arrange(&mut self, owner: Seat, input: Input) -> Response<Action> {
        let Some(draft) = self.draft.as_mut().filter(|draft| !draft.is_ready()) else {
            return Response::Ignored;
        };
        let viewport = &mut self.viewports[owner.index()];
        let cursor = viewport.cursor();
        let is_on_ship = draft.layout().ship_at(cursor).is_some();
        let result = match input {
            Input::Click(_) if is_on_ship => draft.lift(cursor),
            _ if input.is_confirm_or_click() => match draft.preview(cursor) {
                Some(preview) => draft.place(preview),
                None if is_on_ship => draft.lift(cursor),
                None => Err(Illegal::new("every ship is placed; press y if you are ready")),
            },
            Input::Press(Key::Char('l') | Key::Backspace) => {
                let cell = draft.latest().filter(|_| !is_on_ship).unwrap_or(cursor);
                viewport.go_to(cell);
                draft.lift(cell)
            }
            Input::Press(Key::Char('r')) | Input::RightClick(_) => {
                let has_none_held = draft.layout().is_complete();
                let lifted = if has_none_held { draft.lift(cursor) } else { Ok(()) };
                lifted.map(|()| draft.rotate())
            }
            Input::Press(Key::Tab) => {
                draft.hold_next();
                Ok(())
            }
            Input::Press(Key::Char('a')) => draft.shuffle(&mut self.rng),
            Input::Press(Key::Char('y')) => draft.declare_ready(),
            _ => return Response::Ignored,
        };
        result.map_or_else(Response::Refused, |()| Response::Handled)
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
                if let Event::Sunk { ship, berth: Some(berth), .. } = *event {
                    let known = &mut self.known[owner.index()];
                    known.retain(|(_, other)| !other.overlaps(berth));
                    known.push((ship, berth));
                }
                if active(context) != Some(owner) {
                    self.viewports[owner.index()].go_to(cell);
                }
            }
        }
        self.locate_ships(context.view);
        let is_placing = context.view.phase() == Phase::Placing && active(context).is_some();
        self.draft = self.draft.take().or_else(|| Draft::new(context.view)).filter(|_| is_placing);
    }

    fn auto_action(&mut self, context: ScreenContext<'_>) -> Option<Action> {
        self.draft.as_ref()?.next_action(context.view)
    }

    fn draw(&mut self, context: ScreenContext<'_>, canvas: &mut Canvas, area: Rect) {
        let count = context.view.seats().len() as u16;
        let available =
            Rect { width: area.width / count, height: area.height - 1, ..area }.as_size();
        let panel = |owner: Seat| {
            let contents = self.contents(context, owner);
            GridPanel::layout(
                context,
                owner,
                &mut self.viewports[owner.index()],
                available,
                contents,
            )
        };
        let panels: Vec<_> = owners(context.view).map(panel).collect();
        let size = panels[0].size();
        let spare = area.height - size.height - 1;
        let log = if spare < LOG_HEIGHTS.0 { 0 } else { spare.min(LOG_HEIGHTS.1) };
        let content = centred(area, (count * size.width).max(80), size.height + 1 + log);

        let grids =
            centred(Rect { height: size.height, ..content }, count * size.width, size.height);
        for (index, panel) in (0..).zip(&panels) {
            panel
                .draw(canvas, Rect { x: grids.x + index * size.width, width: size.width, ..grids });
        }
        canvas.line(Rect { y: grids.bottom(), ..content }, panels[0].legend().centered());
        if log > 0 {
            context.log.draw(canvas, Rect { y: grids.bottom() + 1, height: log, ..content });
        }
    }

    fn status_line(&self, context: ScreenContext<'_>) -> Line<'static> {
        match active(context).map(|owner| self.overlay(context, owner)) {
            Some(Overlay::Ship(preview)) => preview.status_line(),
            Some(Overlay::Crosshair(_)) if self.draft.is_some() => Line::styled(
                "Press y when you are ready. Until then, any ship can be moved.",
                theme::STRONG,
            ),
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
            (_, Phase::Placing)
                if self.draft.as_ref().is_some_and(|it| it.layout().is_complete()) =>
            {
                vec![
                    KeyHint::letter('y', "ready"),
                    KeyHint::letter('a', "redraw"),
                    KeyHint::arrows("move"),
                    KeyHint::new(Key::Enter, "lift"),
                    KeyHint::letter('r', "rotate"),
                    KeyHint::group("Left click", "lift"),
                    KeyHint::group("Right click", "rotate"),
                ]
            }
            (_, Phase::Placing) => vec![
                KeyHint::arrows("move"),
                KeyHint::new(Key::Enter, "place"),
                KeyHint::letter('r', "rotate"),
                KeyHint::letter('a', "random"),
                KeyHint::letter('l', "lift"),
                KeyHint::new(Key::Tab, "next"),
                KeyHint::group("Left click", "place or lift"),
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
                if let Some(preview) =
                    self.draft.as_ref().and_then(|it| it.preview(viewport.cursor()))
                {
                    viewport.go_to(preview.grip);
                }
                return Response::Handled;
            }
            None => {}
        }
        if context.view.phase() == Phase::Firing && input.is_confirm_or_click() {
            return Response::Act(Action::Fire(viewport.cursor()));
        }
        match self.arrange(owner, input) {
            // The first ship goes now, and each of the others when the host asks again.
            Response::Handled => self.auto_action(context).map_or(Response::Handled, Response::Act),
            response => response,
        }
    }
}

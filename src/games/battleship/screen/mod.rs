//! Battleship on the full screen.

mod grid;
mod placing;

use grid::{GridPanel, Overlay};
use itertools::Itertools;
use placing::Placing;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::legend::{LEGEND, look, owners};
use super::{Action, Battleship, Event, Phase, View};
use crate::model::{Extent, Seat};
use crate::tui::screen::{
    Canvas, Input, Key, KeyHint, Reaction, Screen, Spot, Viewport, centred, ink, theme,
};

type Stage<'a> = crate::tui::screen::Stage<'a, Battleship>;

/// The rows that are worth giving to the log.
const LOG_HEIGHTS: (u16, u16) = (4, 12);

#[derive(Default)]
pub struct Grids {
    /// By the owner of the grid.
    viewports: [Viewport; 2],
    placing: Placing,
    /// What the latest shot at each grid did.
    verdicts: [String; 2],
    /// The grid that the mouse was last over, which the wheel scrolls.
    hovered: Option<usize>,
}

/// The owner of the grid that the player's cursor is on.
fn active(stage: Stage<'_>) -> Option<Seat> {
    let seat = stage.view.seat().filter(|_| stage.player.is_some())?;
    match stage.view.phase() {
        Phase::Placing => stage.view.unplaced().next().and(Some(seat)),
        Phase::Firing => Some(stage.view.target_of(seat)),
        Phase::Over => None,
    }
}

impl Grids {
    /// Scrolls the grids that have no cursor.
    fn scroll_idle(&mut self, stage: Stage<'_>, input: Input) -> Reaction<Action> {
        let (rows, cols) = match input {
            Input::Scroll { rows, cols } => (rows, cols),
            _ if let Some(step) = input.arrow() => step,
            _ => return Reaction::Ignored,
        };
        let extent = Extent::square(stage.view.size());
        for owner in stage.view.seats().filter(|&owner| active(stage) != Some(owner)) {
            self.viewports[owner.index()].steer(Input::Scroll { rows, cols }, extent);
        }
        Reaction::Handled
    }

    fn overlay(&self, stage: Stage<'_>, owner: Seat) -> Overlay {
        let cursor = self.viewports[owner.index()].cursor();
        match self.placing.preview(stage.view, cursor) {
            _ if active(stage) != Some(owner) => Overlay::None,
            Some(preview) => Overlay::Ship(preview),
            None => Overlay::Sights(cursor),
        }
    }
}

impl Screen<Battleship> for Grids {
    fn follow(&mut self, stage: Stage<'_>, events: &[Event]) {
        for event in events {
            let (seat, cell, verdict) = match *event {
                Event::Miss { seat, cell } => (seat, cell, "miss".into()),
                Event::Hit { seat, cell } => (seat, cell, "hit".into()),
                Event::Sunk { seat, cell, ship, .. } => (seat, cell, format!("{ship} sunk")),
                Event::Repeat { seat, cell } => (seat, cell, "wasted".into()),
                Event::Placed { .. } | Event::Ready { .. } => continue,
            };
            // An event may come from any host.
            if stage.view.seats().contains(&seat) {
                let owner = stage.view.target_of(seat);
                self.verdicts[owner.index()] = verdict;
                if active(stage) != Some(owner) {
                    self.viewports[owner.index()].go_to(cell);
                }
            }
        }
    }

    fn draw(&mut self, stage: Stage<'_>, canvas: &mut Canvas, area: Rect) {
        let count = stage.view.seats().len() as u16;
        let room = Rect { width: area.width / count, height: area.height - 1, ..area }.as_size();
        let panel = |owner: Seat| {
            let (overlay, verdict) =
                (self.overlay(stage, owner), self.verdicts[owner.index()].clone());
            GridPanel::lay(stage, owner, &mut self.viewports[owner.index()], room, overlay, verdict)
        };
        let panels: Vec<_> = owners(stage.view).map(panel).collect();
        let size = panels[0].size();
        let spare = area.height - size.height - 1;
        let log = if spare < LOG_HEIGHTS.0 { 0 } else { spare.min(LOG_HEIGHTS.1) };
        let whole = centred(area, (count * size.width).max(80), size.height + 1 + log);

        let grids = centred(Rect { height: size.height, ..whole }, count * size.width, size.height);
        for (index, panel) in (0..).zip(panels) {
            panel
                .draw(canvas, Rect { x: grids.x + index * size.width, width: size.width, ..grids });
        }
        canvas.line(Rect { y: grids.bottom(), ..whole }, legend(stage.view).centered());
        if log > 0 {
            stage.account.draw(canvas, Rect { y: grids.bottom() + 1, height: log, ..whole });
        }
    }

    fn advice(&self, stage: Stage<'_>) -> Line<'static> {
        match active(stage).map(|owner| self.overlay(stage, owner)) {
            Some(Overlay::Ship(preview)) => preview.advice(),
            _ => {
                let news = stage.account.latest(2).map(|line| line.to_string()).collect_vec();
                let fits =
                    news.iter().map(|it| it.width() + 2).sum::<usize>() <= stage.scene.width();
                news[usize::from(!fits && news.len() > 1)..].join("  ").into()
            }
        }
    }

    fn keys(&self, stage: Stage<'_>) -> Vec<KeyHint> {
        match (active(stage), stage.view.phase()) {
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

    fn react(&mut self, stage: Stage<'_>, input: Input) -> Reaction<Action> {
        if let Some(Spot::Cell(grid, _)) = input.spot() {
            self.hovered = Some(grid);
        }
        let is_elsewhere = |owner: &Seat| {
            matches!(input, Input::Scroll { .. })
                && self.hovered.is_some_and(|it| it != owner.index())
        };
        let Some(owner) = active(stage).filter(|owner| !is_elsewhere(owner)) else {
            return self.scroll_idle(stage, input);
        };
        let viewport = &mut self.viewports[owner.index()];
        match input.spot() {
            Some(Spot::Cell(grid, cell)) if grid == owner.index() => viewport.point_at(cell),
            Some(_) => return Reaction::Ignored,
            None if viewport.steer(input, Extent::square(stage.view.size())) => {
                self.placing
                    .preview(stage.view, viewport.cursor())
                    .inspect(|it| viewport.go_to(it.berth.ends()[0]));
                return Reaction::Handled;
            }
            None => {}
        }
        match (self.overlay(stage, owner), input) {
            (Overlay::Ship(preview), _) if input.plays() => Reaction::Act(preview.action()),
            (Overlay::Ship(_), _) => self.placing.react(input),
            (Overlay::Sights(cell), _) if input.plays() => Reaction::Act(Action::Fire(cell)),
            _ => Reaction::Ignored,
        }
    }
}

fn legend(view: &View) -> Line<'static> {
    let entry = |(mark, meaning)| {
        let (style, symbol) = look(mark);
        [
            Span::styled(symbol.to_string(), ink(style).bold()),
            Span::styled(format!(" {meaning}  "), theme::MUTED),
        ]
    };
    let mut line: Line = LEGEND.into_iter().flat_map(entry).collect();
    line.extend([Span::styled("[ ]", theme::STRONG), Span::styled(" last shot", theme::MUTED)]);
    line.extend(view.rounds_left().map(|rounds| format!("  {rounds} rounds left").into()));
    line
}

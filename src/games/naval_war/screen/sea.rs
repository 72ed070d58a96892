//! One level of the sea, in its frame.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::orders::Orders;
use super::{LEVELS, NavalScreen, ScreenContext, fleets};
use crate::games::naval_war::legend::{mark, team_letter, team_style};
use crate::games::naval_war::{Level, Phase, Ship};
use crate::model::Cell;
use crate::tui::screen::{Canvas, GridLayout, Input, Target, centred, screen_style, theme};

const WATER: Style = theme::PLAIN.fg(Color::LightBlue);
pub const CELLS: [Size; 5] =
    [Size::new(9, 4), Size::new(7, 3), Size::new(5, 2), Size::new(5, 1), Size::new(3, 1)];
/// The columns for the rows' numbers, of which the first lies on the frame.
const GUTTER: u16 = 3;
const BORDERS: Size = Size::new(GUTTER, 3);
const MIN_WIDTH: u16 = 28;

/// The room for cells in a frame of this size.
pub fn room_within(frame: Size) -> Size {
    Size::new(frame.width - BORDERS.width, frame.height - BORDERS.height)
}

pub struct Sea<'a> {
    pub bridge: &'a NavalScreen,
    pub context: ScreenContext<'a>,
    pub orders: Option<Orders<'a>>,
    pub layout: GridLayout,
}

impl Sea<'_> {
    pub fn size(&self) -> Size {
        let Size { width, height } = self.layout.size();
        Size::new((width + BORDERS.width).max(MIN_WIDTH), height + BORDERS.height)
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect, level: Level) {
        let view = self.context.view;
        let has_cursor = self.orders.is_some() && self.bridge.level == level;
        let cursor = has_cursor.then(|| self.bridge.viewport.cursor());
        let title = if level == Level::Surface { "Surface" } else { "Deep" };
        canvas.panel(frame, title, if has_cursor { theme::ACCENT } else { theme::MUTED });
        if level == Level::Deep && view.phase != Phase::Placing {
            let round = Line::from(format!("round {} of {}", view.round, view.max_rounds));
            canvas.caption(frame, frame.bottom() - 1, round.centered());
        }

        let left = centred(frame, self.layout.size().width + GUTTER, 1).x;
        let origin = Position::new(left + GUTTER, frame.y + 2);
        self.layout.label(canvas, origin, GUTTER, cursor, |cell| {
            [cell.row, cell.col].map(|it| it.to_string())
        });
        let index = usize::from(level == LEVELS[1]);
        for (cell, place) in self.layout.cells(origin) {
            match view.ship_at(cell, level) {
                Some(ship) => self.draw_ship(canvas, place, ship, cursor == Some(cell)),
                None => self.draw_water(canvas, place, cell, level, cursor == Some(cell)),
            }
            canvas.hotspot(place, Input::Click(Target::Cell(index, cell)));
        }
        self.layout.mark_edges(canvas, frame);
    }

    fn draw_water(
        &self,
        canvas: &mut Canvas,
        place: Rect,
        cell: Cell,
        level: Level,
        has_cursor: bool,
    ) {
        let wreck =
            self.bridge.last_target.filter(|it| it.cell == Some(cell) && it.kind.level() == level);
        let (label, style) = match wreck {
            _ if self.orders.is_some_and(|orders| orders.reaches(cell, level)) => {
                ("○", theme::WARNING.bold())
            }
            Some(_) => ("✸", theme::BAD.bold()),
            None if level == Level::Surface => ("~", WATER),
            None => ("≈", WATER.dim()),
        };
        if has_cursor {
            canvas.tile(place, label, theme::STRONG);
        } else {
            canvas.label(place, label, style);
        }
    }

    fn draw_ship(&self, canvas: &mut Canvas, place: Rect, ship: &Ship, has_cursor: bool) {
        let (bridge, team) = (self.bridge, screen_style(team_style(ship.seat)));
        let is_target = self.orders.is_some_and(|orders| orders.threatens(ship));
        let is_highlighted = bridge.selected.or(bridge.actor) == Some(ship.id);
        let (sign, mut style) = if is_target {
            ("✕", theme::BAD.bold().reversed())
        } else if is_highlighted {
            ("▸", team.bold().reversed())
        } else if bridge.last_target.is_some_and(|target| target.id == ship.id) {
            ("✸", team.bold())
        } else if ship.acted {
            ("", team.dim())
        } else {
            ("", team.bold())
        };
        if has_cursor {
            style = if is_highlighted { style } else { theme::STRONG.reversed() }.underlined();
        }
        let (letter, mark, width) =
            (team_letter(ship.seat), mark(ship), usize::from(place.width - 1));
        let label = match (width, place.height) {
            (..4, _) if is_target => format!("{sign}{}", &mark[..1]),
            (..4, _) if is_highlighted && bridge.selected.is_some() => {
                format!("{sign}{}", &mark[..1])
            }
            (..4, _) => format!("{letter}{}", &mark[..1]),
            (_, 1) if is_target => format!("{sign}{mark}"),
            (4, _) => format!("{letter}{mark}"),
            _ => format!("{letter}:{mark}"),
        };
        canvas.label(place, &format!("{label:^width$}"), style);
        if place.height > 1 {
            let sign = Span::styled(sign, if is_highlighted { team } else { theme::BAD }.bold());
            let health = fleets::health(self.context.view, ship, width - sign.width());
            let below = Rect { y: place.y + place.height.div_ceil(2), ..place };
            canvas.line(below, [sign].into_iter().chain(health).collect::<Line>());
        }
    }
}

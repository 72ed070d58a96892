//! One level of the sea, in its frame.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::orders::Orders;
use super::{LEVELS, NavalScreen, ScreenContext, fleets, sprite};
use crate::games::naval_war::legend::{mark, stalemate_warning, team_letter, team_style};
use crate::games::naval_war::{Level, Phase, Ship};
use crate::model::Cell;
use crate::tui::screen::{Canvas, GridLayout, Input, Target, centred, screen_style, theme};

const WATER: Style = theme::PLAIN.fg(Color::LightBlue);
pub const CELLS: [Size; 7] = [
    Size::new(9, 4),
    Size::new(7, 3),
    Size::new(6, 3),
    sprite::MIN_CELL,
    Size::new(5, 2),
    Size::new(5, 1),
    Size::new(3, 1),
];
/// The columns for the rows' numbers, of which the first lies on the frame.
const GUTTER: u16 = 3;
const BORDERS: Size = Size::new(GUTTER, 3);
const MIN_WIDTH: u16 = 28;

/// The room for cells in a frame of this size.
pub fn room_within(frame: Size) -> Size {
    Size::new(frame.width - BORDERS.width, frame.height - BORDERS.height)
}

pub struct Sea<'a> {
    pub screen: &'a NavalScreen,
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
        let has_cursor = self.orders.is_some() && self.screen.level == level;
        let cursor = has_cursor.then(|| self.screen.viewport.cursor());
        let title = if level == Level::Surface { "Surface" } else { "Deep" };
        canvas.panel(frame, title, if has_cursor { theme::ACCENT } else { theme::MUTED });
        if level == Level::Deep && view.phase != Phase::Placing {
            let round = Line::from(format!("round {} of {}", view.round, view.max_rounds));
            canvas.caption(frame, frame.bottom() - 1, round.centered());
        }
        if let Some(warning) = stalemate_warning(view).filter(|_| level == Level::Surface) {
            let warning = Line::styled(warning, theme::WARNING.bold());
            canvas.caption(frame, frame.bottom() - 1, warning.centered());
        }

        let left = centred(frame, self.layout.size().width + GUTTER, 1).x;
        let origin = Position::new(left + GUTTER, frame.y + 2);
        self.layout.label(canvas, origin, GUTTER, cursor, |cell| {
            [cell.row, cell.col].map(|it| it.to_string())
        });
        let index = usize::from(level == LEVELS[1]);
        for (cell, place) in self.layout.cells(origin) {
            match view.ship_at(cell, level) {
                Some(ship) => self.draw_ship(canvas, place, ship),
                None => self.draw_water(canvas, place, cell, level, cursor == Some(cell)),
            }
            if cursor == Some(cell) {
                draw_cursor(canvas, place);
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
        let is_wreck = (self.screen.last_target)
            .is_some_and(|it| it.cell == Some(cell) && it.kind.level() == level);
        let is_reached = self.orders.is_some_and(|orders| orders.reaches(cell, level));
        let home = self.context.view.home_owner(cell).map(|seat| screen_style(team_style(seat)));
        let (label, style) = match (is_wreck, is_reached) {
            (true, true) => ("✸○", theme::BAD.bold()),
            (true, false) => ("✸", theme::BAD.bold()),
            (false, true) => ("○", theme::WARNING.bold()),
            (false, false) if level == Level::Surface => ("~", home.unwrap_or(WATER)),
            (false, false) => ("≈", home.unwrap_or(WATER).dim()),
        };
        if has_cursor && !is_wreck {
            canvas.tile(place, label, theme::STRONG);
        } else {
            canvas.label(place, label, style);
        }
    }

    fn draw_ship(&self, canvas: &mut Canvas, place: Rect, ship: &Ship) {
        let (screen, team) = (self.screen, screen_style(team_style(ship.seat)));
        let is_target = self.orders.is_some_and(|orders| orders.threatens(ship));
        let is_highlighted = screen.selected.or(screen.actor) == Some(ship.id);
        let was_hit = screen.last_target.is_some_and(|target| target.id == ship.id);
        let (sign, style) = if is_target {
            (if was_hit { "✕✸" } else { "✕" }, theme::BAD.bold().reversed())
        } else if is_highlighted {
            ("▸", team.bold().reversed())
        } else if was_hit {
            ("✸", team.bold())
        } else if ship.acted {
            ("", team.dim())
        } else {
            ("", team.bold())
        };
        let width = usize::from(place.width - 1);
        let has_sprite =
            place.width >= sprite::MIN_CELL.width && place.height >= sprite::MIN_CELL.height;
        if has_sprite {
            canvas.lines(
                place,
                sprite::rows(ship, width, if ship.acted { team.dim() } else { team }),
            );
        } else {
            let (letter, mark) = (team_letter(ship.seat), mark(ship));
            let label = match (width, place.height) {
                (..4, _) if was_hit && is_target => sign.to_owned(),
                (..4, _) if was_hit => format!("✸{}", &mark[..1]),
                (..4, _) if is_target => format!("✕{}", &mark[..1]),
                (..4, _) if screen.selected == Some(ship.id) => format!("▸{}", &mark[..1]),
                (..4, _) => format!("{letter}{}", &mark[..1]),
                (_, 1) if was_hit => format!("✸{mark}"),
                (_, 1) if is_target => format!("✕{mark}"),
                _ => format!("{letter}{mark}"),
            };
            canvas.label(place, &format!("{label:^width$}"), style);
        }
        if place.height > 1 {
            let sign_style = if is_highlighted { team } else { theme::BAD }.bold();
            let sign =
                Span::styled(sign, if has_sprite { sign_style.reversed() } else { sign_style });
            let health = fleets::health(self.context.view, ship, width - sign.width());
            let below = Rect { y: place.y + place.height.div_ceil(2), ..place };
            canvas.line(below, [sign].into_iter().chain(health).collect::<Line>());
        }
    }
}

/// Brackets in the gaps on both sides of a cell, where they cover nothing of it.
fn draw_cursor(canvas: &mut Canvas, place: Rect) {
    let sides: [&[&str]; 2] = match place.height {
        1 => [&["["], &["]"]],
        2 => [&["┏", "┗"], &["┓", "┛"]],
        _ => [&["┏", "┃", "┗"], &["┓", "┃", "┛"]],
    };
    for (x, side) in [place.x - 1, place.right() - 1].into_iter().zip(sides) {
        let lines = side.iter().map(|&part| Line::styled(part, Style::reset().bold()));
        canvas.lines(Rect { x, width: 1, ..place }, lines);
    }
}

//! Every ship's health and attack, team by team.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ScreenContext;
use crate::games::naval_war::legend::{mark, team_letter, team_style};
use crate::games::naval_war::{Kind, Ship, ShipId, TEAMS, View};
use crate::model::Seat;
use crate::text::shortened;
use crate::tui::screen::{Canvas, Input, Target, bar, screen_style, theme};

pub const WIDTH: u16 = 24;
const BAR_WIDTH: usize = 7;

pub fn draw(context: ScreenContext<'_>, selected: Option<ShipId>, canvas: &mut Canvas, area: Rect) {
    let view = context.view;
    let inner = canvas.panel(area, "Fleets", theme::MUTED);
    canvas.caption(area, area.y, Line::styled("hp  atk", theme::MUTED).right_aligned());
    if view.ships.iter().any(|ship| view.is_damaged(ship)) {
        canvas.caption(
            area,
            area.bottom() - 1,
            Line::styled("! damaged", theme::MUTED).right_aligned(),
        );
    }
    let has_gaps = usize::from(inner.height) >= view.ships.len() + 2 * TEAMS - 1;
    let mut rows = inner.rows();
    for (seat, role) in Seat::all(TEAMS).zip(view.roles) {
        let name = format!(" {} {} ", team_letter(seat), shortened(&context.scene.name(seat), 9));
        let style = screen_style(team_style(seat)).bold();
        let name =
            Span::styled(name, if view.turn == Some(seat) { style.reversed() } else { style });
        let state = if view.afloat().contains(seat) { role.to_string() } else { "sunk".into() };
        let Some(row) = rows.next() else { return };
        canvas.line(row, name);
        canvas.line(row, Line::styled(state, theme::MUTED).right_aligned());
        let fleet = view.ships.iter().enumerate().filter(|(_, ship)| ship.seat == seat);
        for ((index, ship), row) in fleet.zip(&mut rows) {
            canvas.line(row, line(view, ship, selected == Some(ship.id)));
            canvas.hotspot(row, Input::Click(Target::Item(index)));
        }
        if has_gaps {
            rows.next();
        }
    }
}

fn line(view: &View, ship: &Ship, is_selected: bool) -> Line<'static> {
    let state = if is_selected {
        '▸'
    } else if ship.acted {
        '✓'
    } else {
        ' '
    };
    let attack =
        if ship.kind == Kind::Trawler { "-".into() } else { view.attack(ship).to_string() };
    let mut line = Line::from(Span::styled(
        format!("{state}{} ", mark(ship)),
        screen_style(team_style(ship.seat)),
    ));
    line.extend(health(view, ship, BAR_WIDTH));
    line.push_span(format!("{:4}{attack:>4}", ship.hp));
    line.extend(view.is_damaged(ship).then(|| Span::styled("!", theme::BAD.bold())));
    line
}

pub fn health(view: &View, ship: &Ship, width: usize) -> [Span<'static>; 2] {
    let style =
        if view.is_damaged(ship) { theme::BAD } else { screen_style(team_style(ship.seat)) };
    bar(ship.hp.into(), view.stats(ship.kind).hp.into(), width, style)
}

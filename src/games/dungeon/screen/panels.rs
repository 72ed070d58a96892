//! The column beside the room.

use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::ScreenContext;
use super::entities::colour_of;
use crate::games::dungeon::{Hero, RoomKind, Side, Site, TICK, Vector, View};
use crate::text::shortened;
use crate::tui::screen::{Canvas, bar, minutes, theme};

pub const WIDTH: u16 = 39;
const MINIMAP_HEIGHT: u16 = 9;
const MAX_HEARTS: u16 = 8;
/// The distance between rooms on the minimap, in columns and rows.
const MINIMAP_STEP: Vector = Vector::new(4, 2);

pub fn draw(context: ScreenContext<'_>, canvas: &mut Canvas, area: Rect) {
    let view = context.view;
    let has_boss = view.room.bosses().next().is_some();
    let heights = [view.heroes.len() as u16 + 2, if has_boss { 3 } else { MINIMAP_HEIGHT }]
        .map(Constraint::Length);
    let [party, middle, log] =
        area.layout(&Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)])));

    let inner = canvas.panel(party, "Heroes", theme::MUTED).inner(Margin::new(1, 0));
    canvas.caption(
        party,
        party.y,
        Line::styled(minutes(TICK * view.tick), theme::MUTED).right_aligned(),
    );
    canvas.lines(inner, view.heroes.iter().map(|hero| hero_line(context, hero)));
    if has_boss {
        boss(view, canvas, middle)
    } else {
        minimap(view, canvas, middle)
    }
    context.log.draw(canvas, log);
}

fn hero_line(context: ScreenContext<'_>, hero: &Hero) -> Line<'static> {
    let tag = if context.view.heroes.len() > 1 {
        format!("{} ", hero.seat.index() + 1)
    } else {
        String::new()
    };
    let name = shortened(&format!("{tag}{}", context.scene.name(hero.seat)), 12);
    let name = Span::styled(name, colour_of(hero.seat));
    let padding = " ".repeat(13 - name.width());
    let health = match hero.health {
        _ if hero.has_left => "has left".into(),
        health if hero.max_health > 2 * MAX_HEARTS => format!("♥{health}/{}", hero.max_health),
        health => (0..hero.max_health.div_ceil(2))
            .map(|heart| ['♡', '❥', '♥'][usize::from(health.saturating_sub(2 * heart).min(2))])
            .collect(),
    };
    Line::from(vec![
        name,
        padding.into(),
        Span::styled(format!("{health:10}"), theme::BAD.bold()),
        Span::styled(format!("${:<4}", hero.coins), theme::WARNING.bold()),
        format!(" dmg {}", hero.damage).into(),
    ])
}

fn boss(view: &View, canvas: &mut Canvas, area: Rect) {
    let (health, whole) = view.room.bosses().fold((0, 0), |(health, whole), boss| {
        (health + usize::from(boss.health), whole + usize::from(boss.max_health))
    });
    let inner =
        canvas.panel(area, format!("Boss {health}/{whole}"), theme::BAD).inner(Margin::new(1, 0));
    canvas.line(inner, Line::from_iter(bar(health, whole, inner.width.into(), theme::BAD.bold())));
}

/// Draws the visited rooms and the next one. The map is centred, or follows the heroes if it does
/// not fit.
fn minimap(view: &View, canvas: &mut Canvas, area: Rect) {
    let title = format!("Room {} of {}", view.depth + 1, view.rooms);
    let inner = canvas.panel(area, title, theme::MUTED);
    let on_minimap =
        |place: Vector| Vector::new(place.x * MINIMAP_STEP.x, place.y * MINIMAP_STEP.y);
    let corridor = |site: &Site| {
        let exit = site.exit?;
        let symbol = if matches!(exit, Side::E | Side::W) { "───" } else { "│" };
        let twice = on_minimap(site.place * 2 + exit.unit());
        Some((Vector::new(twice.x / 2, twice.y / 2), Span::styled(symbol, theme::MUTED)))
    };
    let unknown = view.chart.last().and_then(|site| {
        Some((on_minimap(site.place + site.exit?.unit()), Span::styled("?", theme::MUTED)))
    });
    let rooms = view
        .chart
        .iter()
        .map(|site| (on_minimap(site.place), symbol_of(site, *site == view.room.site)));
    let marks: Vec<_> =
        view.chart.iter().filter_map(corridor).chain(rooms).chain(unknown).collect();

    let here = on_minimap(view.room.site.place);
    let start = |along: fn(Vector) -> i32, length: u16| {
        let (first, last) =
            marks.iter().map(|(at, _)| along(*at)).minmax().into_option().unwrap_or_default();
        let middle = if last - first < length.into() {
            (first + last + 1).div_euclid(2)
        } else {
            along(here)
        };
        middle - i32::from(length / 2)
    };
    let corner = Vector::new(start(|at| at.x, inner.width), start(|at| at.y, inner.height));
    for (at, symbol) in marks {
        let (at, width) =
            (at - corner - Vector::new(symbol.width() as i32 / 2, 0), symbol.width() as u16);
        if let (Ok(x), Ok(y)) = (u16::try_from(at.x), u16::try_from(at.y)) {
            canvas.line(Rect::new(inner.x + x, inner.y + y, width, 1).intersection(inner), symbol);
        }
    }
}

fn symbol_of(site: &Site, is_here: bool) -> Span<'static> {
    let (symbol, style) = match site.kind {
        RoomKind::Start => ('⌂', theme::PLAIN),
        RoomKind::Monsters => ('■', theme::PLAIN),
        RoomKind::Shop => ('$', theme::WARNING.bold()),
        RoomKind::Boss => ('B', theme::BAD.bold()),
    };
    if is_here {
        Span::styled(format!("[{symbol}]"), theme::SELECTED)
    } else {
        Span::styled(symbol.to_string(), style)
    }
}

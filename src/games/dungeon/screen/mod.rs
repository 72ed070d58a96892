//! The dungeon on the full screen.

mod controls;
mod entities;
mod panels;
mod projection;
mod sprites;
mod terrain;

use std::ops::RangeInclusive;

use controls::Controls;
use entities::{Entities, FLASH};
use projection::Projection;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Action, Dungeon, Event, Floor, Monster, Phase, RoomKind, TICK, View};
use crate::tui::screen::{Canvas, Input, Key, KeyHint, Response, Screen, centred, minutes, theme};

type ScreenContext<'a> = crate::tui::screen::ScreenContext<'a, Dungeon>;

/// The rows of a tile, which has twice as many columns.
const TILE_HEIGHTS: RangeInclusive<u16> = 2..=6;

#[derive(Default)]
pub struct DungeonScreen {
    controls: Controls,
    /// The monsters that were just hit, each with the tick of the hit.
    struck: Vec<(u32, Monster)>,
    /// The tick at which the viewer's hero was last hit. For a spectator, any hero counts.
    hit_at: Option<u32>,
}

impl Screen<Dungeon> for DungeonScreen {
    fn update(&mut self, context: ScreenContext<'_>, events: &[Event]) {
        let now = context.view.tick;
        self.struck.retain(|(tick, _)| now < tick + 2 * FLASH);
        for event in events {
            match *event {
                Event::Struck { monster, .. } => self.struck.push((now, monster)),
                Event::Hurt { seat, .. } if context.view.seat.is_none_or(|own| own == seat) => {
                    self.hit_at = Some(now)
                }
                Event::Entered { .. } | Event::Cleared => self.controls.cease_fire(),
                _ => {}
            }
        }
    }

    fn draw(&mut self, context: ScreenContext<'_>, canvas: &mut Canvas, area: Rect) {
        let (view, tiles) = (context.view, u16::from(Floor::EXTENT.rows));
        let Margin { horizontal, vertical } = terrain::WALL;
        let max_height = ((area.height - 2 * vertical) / tiles)
            .min((area.width - panels::WIDTH - 1 - 2 * horizontal) / (2 * tiles));
        let rows = tiles * max_height.clamp(*TILE_HEIGHTS.start(), *TILE_HEIGHTS.end());
        let width = 2 * rows + 2 * horizontal;
        let whole = centred(area, width + 1 + panels::WIDTH, rows + 2 * vertical);
        let projection = Projection { area: Rect { width, ..whole }.inner(terrain::WALL) };

        let is_hit =
            view.phase != Phase::Won && self.hit_at.is_some_and(|tick| view.tick < tick + FLASH);
        terrain::draw(canvas, projection, &view.room, is_hit);
        Entities { view, projection, struck: &self.struck }.draw(canvas);
        panels::draw(
            context,
            canvas,
            Rect { x: whole.x + width + 1, width: panels::WIDTH, ..whole },
        );
        draw_ending(view, canvas, projection.area);
    }

    fn status_line(&self, context: ScreenContext<'_>) -> Line<'static> {
        let (view, is_exact) = (context.view, self.controls.has_release_events());
        let Some(hero) = view.hero().filter(|_| context.player.is_some()) else {
            return Line::default();
        };
        let room = &view.room;
        let hint = if hero.has_left {
            "You have left the run. The others are still playing."
        } else if !hero.is_standing() {
            "You will be revived when the others clear the room."
        } else if room.site.kind == RoomKind::Start && is_exact {
            "Hold keys to move and to fire. The arrows in the wall mark the exit."
        } else if room.site.kind == RoomKind::Start {
            "Tap an arrow to keep firing that way. The arrows in the wall mark the exit."
        } else if room.site.kind == RoomKind::Shop {
            "Walk onto an item to buy it. You can come back with more coins."
        } else if !room.is_clear {
            "An arrow beside a monster shows where it is about to dash."
        } else if !room.items.is_empty() {
            "The doors are open. Walk onto the item to take it."
        } else {
            "The doors are open."
        };
        Line::styled(hint, theme::MUTED)
    }

    fn keys(&self, context: ScreenContext<'_>) -> Vec<KeyHint> {
        if !controls_hero(context) {
            return Vec::new();
        }
        vec![
            KeyHint::group("WASD", "move"),
            KeyHint::arrows("fire"),
            KeyHint::letter(' ', "stop"),
            KeyHint::group("ZQSD", "move (AZERTY)"),
        ]
    }

    fn quit_key(&self, context: ScreenContext<'_>) -> Key {
        if context.player.is_some() { Key::Esc } else { Key::Char('q') }
    }

    fn handle_input(&mut self, context: ScreenContext<'_>, input: Input) -> Response<Action> {
        // A `q` that is still held when the run ends must not quit.
        if context.player.is_none() || !self.controls.handle_input(input, context.view.tick) {
            return Response::Ignored;
        }
        self.auto_action(context).map_or(Response::Handled, Response::Act)
    }

    fn auto_action(&mut self, context: ScreenContext<'_>) -> Option<Action> {
        controls_hero(context).then(|| self.controls.action(context.view.tick))
    }
}

fn controls_hero(ScreenContext { view, player, .. }: ScreenContext<'_>) -> bool {
    player.is_some() && view.can_steer()
}

fn draw_ending(view: &View, canvas: &mut Canvas, floor: Rect) {
    let (title, style, cause) = match view.phase {
        Phase::Playing => return,
        Phase::Won => (" V I C T O R Y ", theme::GOOD, "The boss is dead."),
        Phase::Lost if view.ticks_left == 0 => {
            (" G A M E   O V E R ", theme::BAD, "Time has run out.")
        }
        Phase::Lost => (" G A M E   O V E R ", theme::BAD, "No hero is left standing."),
    };
    let lines = [
        Line::styled(title, style.bold().reversed()),
        Line::default(),
        cause.into(),
        format!("Rooms cleared: {}", view.cleared).into(),
        format!("Time: {}", minutes(TICK * view.tick)).into(),
    ];
    let inner = canvas.popup(centred(floor, 30, 9), "").inner(Margin::new(1, 1));
    canvas.lines(inner, lines.map(Line::centered));
}

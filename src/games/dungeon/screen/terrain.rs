//! Draws a room's walls, doors, rocks and spikes.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::projection::Projection;
use crate::games::dungeon::{Floor, Room, Side, Tile};
use crate::tui::screen::{Canvas, theme};

pub const WALL: Margin = Margin::new(2, 1);

/// The walls flash when the viewer's hero `is_hit`.
pub fn draw(canvas: &mut Canvas, projection: Projection, room: &Room, is_hit: bool) {
    let (symbol, style) = if is_hit { ("█", theme::BAD) } else { ("▒", theme::MUTED) };
    fill(canvas, projection.area.outer(WALL), symbol, style);
    for side in [room.site.entrance, room.site.exit].into_iter().flatten() {
        let is_exit = room.site.exit == Some(side);
        let arrow = ["▲", "▶", "▼", "◀"][side as usize];
        let (symbol, style) = match room.is_clear {
            false => ("╬", theme::WARNING),
            true if is_exit => (arrow, theme::GOOD.bold()),
            true => (" ", theme::PLAIN),
        };
        fill(canvas, door(projection, side), symbol, style);
    }
    for cell in Floor::EXTENT.cells() {
        let area = projection.tile(cell);
        fill(canvas, area, " ", theme::PLAIN);
        match room.floor.get(cell) {
            Some(Tile::Rock(shots)) => rock(canvas, area, shots),
            Some(Tile::Spikes) => fill(canvas, area, "▲", theme::BAD.dim()),
            _ if cell.row > 0 && cell.col > 0 => canvas.line(area, Line::styled("˙", theme::MUTED)),
            _ => {}
        }
    }
}

fn door(projection: Projection, side: Side) -> Rect {
    let (floor, lane) = (projection.area, projection.tile(Floor::CENTRE));
    match side {
        Side::N => Rect { y: floor.y - WALL.vertical, height: WALL.vertical, ..lane },
        Side::S => Rect { y: floor.bottom(), height: WALL.vertical, ..lane },
        Side::W => Rect { x: floor.x - WALL.horizontal, width: WALL.horizontal, ..lane },
        Side::E => Rect { x: floor.right(), width: WALL.horizontal, ..lane },
    }
}

/// Draws a rock, in a lighter shade the more damaged it is.
fn rock(canvas: &mut Canvas, area: Rect, shots: u8) {
    fill(canvas, area, ["░", "▓", "█"][usize::from(shots.clamp(1, 3) - 1)], theme::MUTED);
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    for (x, y, corner) in
        [(area.x, area.y, "▟"), (right, area.y, "▙"), (area.x, bottom, "▜"), (right, bottom, "▛")]
    {
        fill(canvas, Rect::new(x, y, 1, 1), if shots < 3 { "░" } else { corner }, theme::MUTED);
    }
}

fn fill(canvas: &mut Canvas, area: Rect, symbol: &str, style: Style) {
    for position in area.positions() {
        if let Some(cell) = canvas.buffer.cell_mut(position) {
            cell.reset();
            cell.set_symbol(symbol).set_style(style);
        }
    }
}

//! How one cell looks.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::games::minesweeper::Tile;
use crate::games::minesweeper::hint::Risk;
use crate::games::minesweeper::legend::style_of;
use crate::ui::screen::{Canvas, ink, theme};

/// Each shade of the heat map, with the risk that it goes up to.
pub const HEAT: [(Risk, &str, Style, &str); 6] = [
    (Risk::SAFE, "✓", theme::GOOD.bold(), "safe"),
    (Risk(0.1), "░", theme::GOOD, "to 10%"),
    (Risk(0.25), "▒", theme::WARNING, "to 25%"),
    (Risk(0.5), "▓", theme::WARNING, "to 50%"),
    (Risk(1.0 - f64::EPSILON), "█", theme::BAD, "over 50%"),
    (Risk::MINE, "✕", theme::BAD.bold(), "a mine"),
];

pub fn look(tile: Tile) -> (String, Style) {
    let symbol = match tile {
        Tile::Number(0) => '·',
        Tile::Flag => '⚑',
        Tile::Mine => '✱',
        other => other.into(),
    };
    (
        symbol.into(),
        ink(style_of(tile)).patch(if tile == Tile::Number(0) {
            theme::PLAIN
        } else {
            theme::STRONG
        }),
    )
}

pub fn draw(canvas: &mut Canvas, place: Rect, tile: Tile, risk: Option<Risk>, has_cursor: bool) {
    let is_large = place.height > 1;
    // A flag that may be wrong gives way to the hint.
    let risk = risk.filter(|&risk| !(tile == Tile::Flag && risk == Risk::MINE));
    let heat =
        risk.and_then(|risk| Some((risk, HEAT.into_iter().find(|(most, ..)| risk.0 <= most.0)?)));
    let (label, style) = match (heat, tile) {
        (Some((risk, (_, _, style, _))), _) if place.width > 2 && risk.0.fract() != 0.0 => {
            (risk.in_short(), style)
        }
        (Some((_, (_, shade, style, _))), _) => (shade.into(), style),
        (None, Tile::Hidden) if is_large => {
            (if has_cursor { " " } else { "" }.into(), theme::MUTED)
        }
        (None, Tile::Hidden) => ("■".into(), theme::MUTED),
        (None, tile) => look(tile),
    };
    let is_raised = is_large && !matches!(tile, Tile::Number(_) | Tile::Mine);
    match (has_cursor, is_large) {
        (true, true) if label.chars().count() == 1 => {
            canvas.tile(place, &format!("[{label}]"), theme::ACCENT.bold())
        }
        (true, _) => canvas.tile(place, &label, theme::ACCENT.bold()),
        _ if is_raised || tile == Tile::Exploded => canvas.tile(place, &label, style),
        _ => canvas.label(place, &label, style),
    }
}

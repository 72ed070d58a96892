//! How one cell looks.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::games::minesweeper::Tile;
use crate::games::minesweeper::hint::Risk;
use crate::games::minesweeper::legend::{SAFE_CELL_STYLE, style_of};
use crate::tui::screen::{Canvas, screen_style, theme};

/// The shades of the heat map, each with its maximum risk.
pub const HEAT: [(Risk, &str, Style, &str); 6] = [
    (Risk::SAFE, "✓", theme::GOOD.bold(), "safe"),
    (Risk(0.1), "▁", theme::GOOD, "to 10%"),
    (Risk(0.25), "▃", theme::WARNING, "to 25%"),
    (Risk(0.5), "▅", theme::BAD, "to 50%"),
    (Risk(1.0 - f64::EPSILON), "▇", theme::BAD, "over 50%"),
    (Risk::MINE, "✕", theme::BAD.bold(), "a mine"),
];

pub fn glyph(tile: Tile) -> (String, Style) {
    let symbol = match tile {
        Tile::Number(0) => '·',
        Tile::Flag => '⚑',
        Tile::Mine => '✱',
        other => other.into(),
    };
    (
        symbol.into(),
        screen_style(style_of(tile)).patch(if tile == Tile::Number(0) {
            theme::PLAIN
        } else {
            theme::STRONG
        }),
    )
}

/// How the review of a loss marks the cell that was safe.
pub fn safe_glyph() -> (String, Style) {
    ("✓".into(), screen_style(SAFE_CELL_STYLE))
}

/// A wrong flag keeps its symbol beside the mark, if there is room.
pub fn draw_safe(canvas: &mut Canvas, place: Rect, tile: Tile) {
    let (mut label, style) = safe_glyph();
    if tile == Tile::WrongFlag && place.width > 2 {
        label += &glyph(tile).0;
    }
    canvas.tile(place, &label, style);
}

/// The cursor colours only a cell that shows nothing. Its brackets are drawn beside the cell.
pub fn draw(canvas: &mut Canvas, place: Rect, tile: Tile, risk: Option<Risk>, has_cursor: bool) {
    let is_large = place.height > 1;
    let room = place.width - 1;
    // A flag that is certainly right needs no hint.
    let risk = risk.filter(|&risk| !(tile == Tile::Flag && risk == Risk::MINE));
    let (label, style) = match (risk, tile) {
        // A mark comes first, in the colour of its risk, which follows if there is room.
        (Some(risk), Tile::Flag | Tile::Doubt) => {
            let ((mark, _), (risk, style)) = (glyph(tile), heat(risk, room > 3));
            (if room > 1 { mark + &risk } else { mark }, style)
        }
        (Some(risk), _) => heat(risk, room > 2),
        (None, Tile::Hidden) if has_cursor => (String::new(), theme::ACCENT),
        (None, Tile::Hidden) if is_large => (String::new(), theme::MUTED),
        (None, Tile::Hidden) => ("■".into(), theme::MUTED),
        (None, tile) => glyph(tile),
    };
    let is_raised = is_large && !matches!(tile, Tile::Number(_) | Tile::Mine);
    if is_raised || tile == Tile::Exploded || label.is_empty() {
        canvas.tile(place, &label, style);
    } else {
        canvas.label(place, &label, style);
    }
}

fn heat(risk: Risk, as_percent: bool) -> (String, Style) {
    let shade = HEAT.into_iter().find(|(max, ..)| risk.0 <= max.0);
    let (symbol, style) =
        shade.map_or(("?", theme::PLAIN), |(_, symbol, style, _)| (symbol, style));
    let is_certain = matches!(risk, Risk::SAFE | Risk::MINE);
    (if as_percent && !is_certain { risk.short_label() + "%" } else { symbol.into() }, style)
}

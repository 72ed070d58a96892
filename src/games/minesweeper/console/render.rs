//! Draws the grid, or the hint as a grid of percentages.

use super::Scene;
use super::table::Table;
use crate::games::minesweeper::hint::{Hint, Risk};
use crate::games::minesweeper::legend::{
    LOW_ACTIONS_WARNING, SAFE_CELL_MEANING, SAFE_CELL_STYLE, legend, style_of,
};
use crate::games::minesweeper::{Phase, Tile};
use crate::model::Cell;
use crate::text::{Color, Style, Text};

const SAFE_CELL: &str = "S";

pub fn grid(scene: Scene<'_>, latest: Option<Cell>) -> Text {
    let (view, line_width) = (scene.view, scene.width());
    let table = Table { extent: view.grid.extent(), cell_width: 1, line_width, latest };
    // A wrong flag keeps its own symbol.
    let safe = view.missed_safe_cell().filter(|&cell| view.grid.get(cell) != Some(Tile::WrongFlag));
    let mut text = table.draw(|cell| {
        if safe == Some(cell) {
            (SAFE_CELL_STYLE, SAFE_CELL.into())
        } else {
            glyph(view.grid.get(cell).unwrap_or(Tile::Hidden))
        }
    });
    match view.phase {
        Phase::Playing => {
            text.plain("Mines left: ").styled(Style::BOLD, view.counter());
            if view.actions_left < LOW_ACTIONS_WARNING {
                text.plain("   Actions left: ").styled(Style::BOLD, view.actions_left);
            }
        }
        Phase::Won => drop(text.plain("Every safe cell is revealed.")),
        Phase::Lost => {
            for (index, (tile, meaning)) in legend(view).enumerate() {
                let (style, symbol) = glyph(tile);
                text.plain(if index > 0 { "   " } else { "" });
                text.styled(style, symbol).plain(format_args!(" {meaning}"));
            }
            if safe.is_some() {
                text.plain("   ").styled(SAFE_CELL_STYLE, SAFE_CELL);
                text.plain(format_args!(" {SAFE_CELL_MEANING}"));
            }
            if let Some(review) = view.review() {
                text.end_line();
                text.styled(Style::BOLD, review.headline()).plain(" ").plain(review.reason());
            }
        }
    }
    text.end_line();
    text
}

fn glyph(tile: Tile) -> (Style, String) {
    (style_of(tile), if tile == Tile::Number(0) { '.' } else { tile.into() }.into())
}

pub fn hint(scene: Scene<'_>) -> Text {
    let (hint, extent) = (Hint::of(scene.view), scene.view.grid.extent());
    let table = Table { extent, cell_width: 2, line_width: scene.width(), latest: None };
    let mut text = table.draw(|cell| match hint.risk(cell) {
        None => (Style::DIM, " -".into()),
        Some(risk @ Risk::SAFE) => (Style::of(Color::Green).bold(), risk.short_label()),
        Some(risk @ Risk::MINE) => (Style::of(Color::Red).bold(), risk.short_label()),
        Some(risk) => (Style::PLAIN, risk.short_label()),
    });
    text.plain("Chance of a mine in %, ignoring flags: ok = safe, ** = mine, - = revealed.\n");
    if let Some((cell, risk)) = hint.safest(scene.view) {
        text.plain(format_args!("The safest cell is {cell}: {risk}.\n"));
    }
    text.plain(hint.note().unwrap_or_default());
    text
}

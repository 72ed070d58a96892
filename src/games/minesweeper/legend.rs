//! How tiles look, in the console and on the screen.

use super::{Tile, View};
use crate::text::{Color, Style};

/// The action limit is shown only when fewer than this many actions are left.
pub const LOW_ACTIONS_WARNING: u32 = 50;

/// For the cell that the review of a loss shows as safe.
pub const SAFE_CELL_STYLE: Style = Style::of(Color::Green).bold();
pub const SAFE_CELL_MEANING: &str = "proven safe";

pub fn style_of(tile: Tile) -> Style {
    match tile {
        Tile::Number(0) => Style::DIM,
        Tile::Number(1) => Style::of(Color::Blue),
        Tile::Number(2) => Style::of(Color::Green),
        Tile::Number(3) => Style::of(Color::Red),
        Tile::Number(4) => Style::of(Color::Magenta),
        Tile::Number(5) => Style::of(Color::Yellow),
        Tile::Number(_) => Style::of(Color::Cyan),
        Tile::Hidden => Style::PLAIN,
        Tile::Flag | Tile::Exploded => Style::of(Color::Red).bold(),
        Tile::Doubt | Tile::WrongFlag => Style::of(Color::Magenta).bold(),
        Tile::Mine => Style::BOLD,
    }
}

/// The legend for a lost game, with only the tiles that appear in its grid.
pub fn legend(view: &View) -> impl Iterator<Item = (Tile, &'static str)> {
    let meanings = [
        (Tile::Exploded, "exploded"),
        (Tile::Mine, "missed mine"),
        (Tile::Flag, "right flag"),
        (Tile::WrongFlag, "wrong flag"),
    ];
    meanings.into_iter().filter(|&(tile, _)| view.grid.count(|other| other == tile) > 0)
}

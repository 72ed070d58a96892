//! How the grids look, in the console and on the screen.

use itertools::Itertools;

use super::{Battleship, Mark, View};
use crate::model::Seat;
use crate::text::{Color, Scene, Style, shortened};

/// The longest name that fits above a grid in 40 columns, with its suffix.
const NAME_WIDTH: usize = 24;

pub const LEGEND: [(Mark, &str); 5] = [
    (Mark::Unexplored, "unexplored"),
    (Mark::Miss, "miss"),
    (Mark::Ship, "ship"),
    (Mark::Hit, "hit"),
    (Mark::Sunk, "sunk"),
];

pub fn glyph(mark: Mark) -> (Style, char) {
    match mark {
        Mark::Unexplored => (Style::of(Color::Blue), '~'),
        Mark::Miss => (Style::of(Color::White), '■'),
        Mark::Ship => (Style::of(Color::Green), 'O'),
        Mark::Hit => (Style::of(Color::Red), 'T'),
        Mark::Sunk => (Style::of(Color::Magenta), 'C'),
    }
}

/// Whose grids are shown, the viewer's own first.
pub fn owners(view: &View) -> impl Iterator<Item = Seat> {
    view.seats().sorted_by_key(|&owner| Some(owner) != view.seat())
}

pub fn title(scene: Scene<'_, Battleship>, owner: Seat) -> String {
    if scene.view.is_practice() {
        return "Hidden fleet".into();
    }
    format!("{}'s fleet", shortened(&scene.name(owner), NAME_WIDTH))
}

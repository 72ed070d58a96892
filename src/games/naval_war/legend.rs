//! How teams and ships are told apart, in the console and on the screen.

use super::{Kind, Ship};
use crate::model::Seat;
use crate::text::{Color, Style};

/// Tells the teams apart where there is no colour.
pub fn team_letter(seat: Seat) -> char {
    char::from(b'A' + seat.index() as u8)
}

pub fn team_style(seat: Seat) -> Style {
    Style::of(match seat.index() {
        0 => Color::Cyan,
        1 => Color::Magenta,
        _ => Color::Green,
    })
}

/// A ship's kind and id in short, such as `D11`.
pub fn mark(ship: &Ship) -> String {
    let initial = match ship.kind {
        Kind::Destroyer => 'D',
        Kind::Submarine => 'S',
        Kind::Trawler => 'T',
    };
    format!("{initial}{}", ship.id)
}

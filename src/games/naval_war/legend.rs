//! The marks and words that the console and the screen share.

use super::{Kind, Phase, Ship, View};
use crate::model::Seat;
use crate::text::{Color, Style, counted};

/// A stalemate is announced when this many rounds are left, or fewer.
const STALEMATE_NOTICE: u16 = 5;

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

/// Such as `stalemate in 2 rounds`, counting the round under way, once that is near.
pub fn stalemate_warning(view: &View) -> Option<String> {
    let left = view.stalemate_round()?.checked_sub(view.round)?.saturating_add(1);
    let is_near = left <= STALEMATE_NOTICE.min(view.stalemate_rounds);
    (view.phase == Phase::Playing && is_near)
        .then(|| format!("stalemate in {}", counted(left, "round")))
}

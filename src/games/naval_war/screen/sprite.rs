//! A ship as a picture of two rows, for cells that have the room.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::games::naval_war::legend::team_letter;
use crate::games::naval_war::{Kind, Ship};

/// The smallest cell for a picture and the health bar under it.
pub const MIN_CELL: Size = Size::new(5, 3);

/// The team's letter and the deck, above the hull with the ship's id. Both are `width` wide, which
/// is at least 4.
pub fn rows(ship: &Ship, width: usize, style: Style) -> [Line<'static>; 2] {
    let (decks, stern, bow) = match ship.kind {
        Kind::Destroyer => (["▟▙━", "▗█▄━", "▗▟█▄━━"], "▜", "▛"),
        Kind::Submarine => (["▗▛ ", " ▟▀ ", " ▗█▀  "], "◖", "◗"),
        Kind::Trawler => (["▖┼╲", "▄ ┼╲", "▗▄ ┼─╲"], "▝", "▘"),
    };
    let deck = match width {
        ..=4 => decks[0],
        5..=6 => decks[1],
        _ => decks[2],
    };
    let top = format!("{}{deck:<1$}", team_letter(ship.seat), width - 1);
    let hull = Span::styled(format!("{:^1$}", ship.id, width - 2), style.reversed());
    [
        Line::styled(top, style),
        vec![Span::styled(stern, style), hull, Span::styled(bow, style)].into(),
    ]
}

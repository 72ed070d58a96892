//! The banner, confetti and trophy for a win. None of it covers the grid.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use crate::games::minesweeper::View;
use crate::model::Rng;
use crate::text::counted;
use crate::tui::screen::{Canvas, centred, theme};

const BANNER: [&str; 3] = [
    "▄▀▀ █   █▀▀ ▄▀▄ █▀▄ █▀▀ █▀▄ █",
    "█   █   █▀▀ █▀█ █▀▄ █▀▀ █ █ ▀",
    " ▀▀ ▀▀▀ ▀▀▀ ▀ ▀ ▀ ▀ ▀▀▀ ▀▀  ▀",
];
const TROPHY: [&str; 5] =
    ["▄▀▀███████▀▀▄", "▀▄ ███████ ▄▀", "  ▀▀█████▀▀  ", "     ▐█▌     ", "   ▄█████▄   "];
const CONFETTI: [&str; 4] = ["*", "•", "+", "▪"];
const COLOURS: [Color; 5] = [Color::Yellow, Color::Green, Color::Cyan, Color::Magenta, Color::Red];
/// One piece of confetti for about this many characters.
const SPARSENESS: usize = 22;

/// Decorates what `game` leaves of `area`, and returns where to draw the game. That is lower than
/// before only if it makes room for the banner.
pub fn surround(canvas: &mut Canvas, area: Rect, mut game: Rect) -> Rect {
    let height = BANNER.len() as u16;
    let mut taken = game;
    if area.height >= game.height + height {
        game.y = game.y.max(area.y + height);
        let above = Rect { y: game.y - height, height, ..game };
        let banner = centred(above, BANNER[0].chars().count() as u16, height);
        canvas.lines(banner, BANNER.map(|row| Line::styled(row, theme::GOOD.bold())));
        taken = game.union(banner);
    }
    let (taken, mut rng) = (taken.outer(Margin::new(1, 0)), Rng::new(0));
    for place in area.positions().filter(|&place| !taken.contains(place)) {
        if rng.below(SPARSENESS) == 0 {
            let style = Style::new().fg(COLOURS[rng.below(COLOURS.len())]);
            let piece = Line::styled(CONFETTI[rng.below(CONFETTI.len())], style);
            canvas.line(Rect::new(place.x, place.y, 1, 1), piece);
        }
    }
    game
}

/// The lines for the sidebar.
pub fn trophy(view: &View) -> impl Iterator<Item = Line<'static>> {
    let words = [
        Line::styled("VICTORY!", theme::GOOD.bold()).centered(),
        Line::from(counted(view.mines, "mine")).centered(),
    ];
    let picture = TROPHY.map(|row| Line::styled(row, theme::WARNING));
    picture.into_iter().chain([Line::default()]).chain(words)
}

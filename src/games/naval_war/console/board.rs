//! Draws the two levels of the sea.

use super::{mark, team_letter, team_style};
use crate::games::naval_war::{Level, View};
use crate::model::Cell;
use crate::text::{Style, Text};

const SCREEN_WIDTH: usize = 80;
const LABEL_WIDTH: usize = 2;
/// Room for a mark such as `A:D11`, and a space before it.
const CELL_WIDTH: usize = 6;
const GUTTER: &str = "      ";
const LEGEND: &str = "A:D11 is team A's destroyer 11. S is a submarine and T a trawler.";

/// Both levels: side by side if they fit the screen, else the surface above the deep.
pub fn draw(view: &View) -> Text {
    let mut text = Text::new();
    if 2 * width(view) + GUTTER.len() <= SCREEN_WIDTH {
        text.append(side_by_side(view, &[Level::Surface, Level::Deep]));
    } else {
        text.append(side_by_side(view, &[Level::Surface])).end_line();
        text.append(side_by_side(view, &[Level::Deep]));
    }
    text.styled(Style::DIM, LEGEND).end_line();
    text
}

fn width(view: &View) -> usize {
    LABEL_WIDTH + CELL_WIDTH * usize::from(view.sea().cols)
}

fn side_by_side(view: &View, levels: &[Level]) -> Text {
    let mut text = Text::new();
    let mut line = |part: &dyn Fn(&mut Text, Level)| {
        for (index, &level) in levels.iter().enumerate() {
            text.plain(if index > 0 { GUTTER } else { "" });
            part(&mut text, level);
        }
        text.end_line();
    };
    line(&|text, level| title(text, view, level));
    line(&|text, _| column_numbers(text, view));
    for row in 0..view.sea().rows {
        line(&|text, level| cells(text, view, level, row));
    }
    text
}

fn title(text: &mut Text, view: &View, level: Level) {
    let title = match level {
        Level::Surface => " Surface ",
        Level::Deep => " Deep ",
    };
    text.styled(Style::DIM, format_args!("{title:-^0$}", width(view)));
}

fn column_numbers(text: &mut Text, view: &View) {
    text.plain(" ".repeat(LABEL_WIDTH));
    for col in 0..view.sea().cols {
        text.plain(format_args!(" {col:^0$}", CELL_WIDTH - 1));
    }
}

fn cells(text: &mut Text, view: &View, level: Level, row: u8) {
    text.plain(format_args!("{row:>LABEL_WIDTH$}"));
    for col in 0..view.sea().cols {
        let cell = Cell::new(row, col);
        let (style, content) = match (view.ship_at(cell, level), view.home_owner(cell)) {
            (Some(ship), _) => {
                (team_style(ship.seat), format!("{}:{}", team_letter(ship.seat), mark(ship)))
            }
            (None, Some(seat)) => (team_style(seat), team_letter(seat).to_lowercase().to_string()),
            (None, None) => (Style::DIM, "~".to_owned()),
        };
        text.styled(style, format_args!(" {content:^0$}", CELL_WIDTH - 1));
    }
}

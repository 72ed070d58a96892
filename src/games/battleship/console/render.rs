//! Draws the grids, side by side where they fit in 80 columns and else one above the other.

use unicode_width::UnicodeWidthStr;

use super::Scene;
use crate::games::battleship::legend::{LEGEND, glyph, owners, title};
use crate::games::battleship::notation::{CellName, column_letter};
use crate::games::battleship::{Phase, Ship, View};
use crate::model::{Cell, Seat};
use crate::text::{Style, Text};

/// The columns of one panel. Two of them and a gap make 80.
const PANEL_WIDTH: usize = 39;
const GAP: usize = 2;

/// One line of a panel, as styled spans.
type Line = Vec<(Style, String)>;

pub fn draw(scene: Scene<'_>) -> Text {
    let view = scene.view;
    let panels: Vec<_> = owners(view).map(|owner| panel(scene, owner)).collect();

    let mut text = Text::from("\n");
    let are_narrow = panels.iter().flatten().all(|line| width(line) <= PANEL_WIDTH);
    for band in panels.chunks(if are_narrow { 2 } else { 1 }) {
        put_side_by_side(&mut text, band);
        text.end_line();
    }
    for (mark, meaning) in LEGEND {
        let (style, symbol) = glyph(mark);
        text.styled(style, symbol).plain(format_args!(" {meaning}   "));
    }
    text.plain("[ ] last shot\n");
    if let Some(rounds) = view.rounds_left().filter(|_| view.phase() == Phase::Firing) {
        text.plain(format_args!("Rounds left before a draw: {rounds}\n"));
    }
    text
}

fn panel(scene: Scene<'_>, owner: Seat) -> Vec<Line> {
    let view = scene.view;
    let letters: String = (0..view.size()).flat_map(|col| [' ', column_letter(col)]).collect();
    let mut lines =
        vec![vec![(Style::BOLD, title(scene, owner))], vec![(Style::DIM, format!("  {letters}"))]];
    lines.extend((0..view.size()).map(|row| grid_row(view, owner, row)));
    lines.extend(notes(view, owner).into_iter().map(|note| vec![(Style::PLAIN, note)]));
    lines
}

fn grid_row(view: &View, owner: Seat, row: u8) -> Line {
    let last = view.last_shot_at(owner).filter(|cell| cell.row == row).map(|cell| cell.col);
    let mut line = vec![(Style::DIM, format!("{:2}", row + 1))];
    for col in 0..=view.size() {
        let mark = view.board(owner).get(Cell::new(row, col));
        match last {
            Some(last) if col == last => line.push((Style::BOLD, "[".into())),
            Some(last) if col.checked_sub(1) == Some(last) => line.push((Style::BOLD, "]".into())),
            _ => line.extend(mark.map(|_| (Style::PLAIN, " ".into()))),
        }
        line.extend(mark.map(glyph).map(|(style, symbol)| (style, symbol.into())));
    }
    line
}

/// The lines of text under a grid.
fn notes(view: &View, owner: Seat) -> Vec<String> {
    let sized = |ship: Ship| format!("{ship} ({})", ship.length());
    if view.is_ready(owner) && view.phase() == Phase::Placing {
        vec!["Ready".into()]
    } else if view.is_ready(owner) {
        let mut notes = list("Afloat:", view.afloat(owner).map(sized));
        let hits = view.hits(owner).unwrap_or_default().iter();
        let mut sinkings = hits
            .filter_map(|hit| hit.sunk.map(|ship| format!("{ship} at {}", CellName(hit.cell))))
            .peekable();
        if sinkings.peek().is_some() {
            notes.extend(list("Sunk:", sinkings));
        }
        notes
    } else if view.seat() == Some(owner) && view.phase() == Phase::Placing {
        list("To place:", view.unplaced().map(sized))
    } else {
        vec!["Not ready".into()]
    }
}

/// `items` after `label`, with commas, wrapped to a panel.
fn list(label: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let mut items = items.peekable();
    if items.peek().is_none() {
        return vec![format!("{label} none")];
    }
    let mut lines = Vec::new();
    let mut line = label.to_owned();
    while let Some(item) = items.next() {
        let piece = format!(" {item}{}", if items.peek().is_some() { "," } else { "" });
        if line.len() + piece.len() > PANEL_WIDTH {
            lines.push(line);
            line = " ".into();
        }
        line += &piece;
    }
    lines.push(line);
    lines
}

fn width(line: &Line) -> usize {
    line.iter().map(|(_, span)| span.width()).sum()
}

fn put_side_by_side(text: &mut Text, panels: &[Vec<Line>]) {
    for row in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let mut used = 0;
        for (index, panel) in panels.iter().enumerate() {
            let Some(line) = panel.get(row) else { continue };
            let start = index * (PANEL_WIDTH + GAP);
            text.plain(" ".repeat(start - used));
            for (style, span) in line {
                text.styled(*style, span);
            }
            used = start + width(line);
        }
        text.end_line();
    }
}

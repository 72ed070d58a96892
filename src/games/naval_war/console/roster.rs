//! The state of every ship, in a column for each team.

use unicode_width::UnicodeWidthStr;

use super::{Scene, mark, team_letter, team_style};
use crate::games::naval_war::{Kind, Role, Ship, TEAMS, View};
use crate::model::Seat;
use crate::text::{Text, shortened};

/// Three of these fit 80 columns, and one fits the longest line about a ship.
const COLUMN_WIDTH: usize = 26;

pub fn draw(scene: Scene<'_>) -> Text {
    let teams = Seat::all(TEAMS).zip(scene.view.roles);
    let columns: Vec<_> = teams.map(|(seat, role)| column(scene, seat, role)).collect();
    let mut text = Text::new();
    for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let mut used = 0;
        for (seat, column) in Seat::all(TEAMS).zip(&columns) {
            if let Some(line) = column.get(row) {
                let start = seat.index() * COLUMN_WIDTH;
                text.plain(" ".repeat(start.saturating_sub(used))).styled(team_style(seat), line);
                used = start + line.width();
            }
        }
        text.end_line();
    }
    text
}

fn column(scene: Scene<'_>, seat: Seat, role: Role) -> Vec<String> {
    let view = scene.view;
    let owner = shortened(&scene.name(seat), COLUMN_WIDTH - "A: , battalion ".len());
    let header = if view.afloat().contains(seat) { "ship       hp attack" } else { "no ships" };
    let mut lines = vec![format!("{}: {owner}, {role}", team_letter(seat)), header.to_owned()];
    lines.extend(view.fleet(seat).map(|ship| line(view, ship)));
    lines
}

fn line(view: &View, ship: &Ship) -> String {
    let health = format!("{}/{}", ship.hp, view.stats(ship.kind).hp);
    let attack = match ship.kind {
        Kind::Trawler => "-".to_owned(),
        Kind::Destroyer | Kind::Submarine => view.attack(ship).to_string(),
    };
    let damaged = if view.is_damaged(ship) { " damaged" } else { "" };
    format!("{} {health:>9} {attack:>3}{damaged}", mark(ship))
}

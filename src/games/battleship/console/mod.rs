//! The dialogue of the line console.

mod parse;
mod render;

use super::notation::CellName;
use super::{Action, Battleship, Berth, Event, Phase, Ship, View};
use crate::model::{Cell, Illegal, Seat};
use crate::text::{Dialogue, Reply, Style, Text};

type Scene<'a> = crate::text::Scene<'a, Battleship>;

/// Reads each action from one line, so it has no state.
pub(super) struct Console;

impl Dialogue<Battleship> for Console {
    fn rules(&self, scene: Scene<'_>) -> Text {
        let view = scene.view;
        let mut text = self.introduce(scene);
        text.plain("Ships are horizontal or vertical. They may touch but not overlap.\n");
        text.plain(match view.hits(Seat::new(0)) {
            None => "A ship sinks when all its cells are hit. Its name and cells are revealed.\n",
            Some(_) => "A ship sinks when all its cells are hit. Only its name is revealed.\n",
        });
        text.plain(match view.rounds_left() {
            None => "A turn is one shot, hit or miss, at a cell that has not been shot.\n",
            Some(_) => "A turn is one shot, hit or miss. Shooting a cell again wastes it.\n",
        });
        text
    }

    fn help(&self, scene: Scene<'_>) -> Text {
        let (view, mut text) = (scene.view, Text::new());
        let placing = [
            ("a1 a5", "place a ship by its two ends"),
            ("place carrier a1 a5", "the same, naming the ship"),
            ("auto", "place the remaining ships at random"),
        ];
        let firing = [
            ("b7", "fire at column B, row 7; also `fire b7`"),
            ("2,7", "the same, by column and row; also `2 7`"),
        ];
        text.entries(&[if view.is_practice() { &[] } else { &placing[..] }, &firing].concat());
        text
    }

    fn introduce(&self, scene: Scene<'_>) -> Text {
        let size = scene.view.size();
        let goal = if scene.view.is_practice() {
            "sink the hidden fleet in the fewest shots"
        } else {
            "the first to sink the other fleet wins"
        };
        let mut text = Text::new();
        text.styled(Style::BOLD, "Battleship");
        text.plain(format_args!(" on a grid of {size}×{size}: {goal}.\n"));
        text
    }

    fn draw(&self, scene: Scene<'_>) -> Text {
        render::draw(scene)
    }

    fn tell(&self, scene: Scene<'_>, event: &Event) -> Text {
        let shot = |seat, cell, result: &str| {
            format!("{} fires at {}: {result}", scene.name(seat), CellName(cell))
        };
        Text::from(match *event {
            Event::Placed { seat, ship } => format!("{} places the {ship}.", scene.name(seat)),
            Event::Ready { seat } => format!("{}'s fleet is ready.", scene.name(seat)),
            Event::Miss { seat, cell } => shot(seat, cell, "miss."),
            Event::Hit { seat, cell } => shot(seat, cell, "hit!"),
            Event::Repeat { seat, cell } => shot(seat, cell, "already shot, a wasted turn."),
            Event::Sunk { seat, cell, ship, berth } => {
                let ends = berth.map(|berth| berth.ends().map(CellName));
                let place = ends.map(|[from, to]| format!(" ({from}-{to})")).unwrap_or_default();
                shot(seat, cell, &format!("{ship} sunk{place}!"))
            }
        })
    }

    fn status(&self, scene: Scene<'_>, seat: Seat) -> Option<String> {
        let view = scene.view;
        let has_fleet = !view.is_practice() && view.seats().any(|owner| owner == seat);
        has_fleet
            .then(|| if view.is_ready(seat) { "fleet ready" } else { "fleet not ready" }.into())
    }

    fn begin(&mut self, scene: Scene<'_>) -> Reply<Action> {
        let view = scene.view;
        let mut lead = self.draw(scene);
        let Some(ship) = view.unplaced().next() else {
            if view.phase() == Phase::Firing && view.to_act().len() > 1 {
                lead.plain("Whoever fires first takes the first turn.\n");
            }
            let corner = CellName(Cell::new(view.size() - 1, view.size() - 1));
            return Reply::ask(lead, format!("Fire at (A1-{corner})"));
        };
        if let Some([from, to]) = example(view, ship).map(|berth| berth.ends().map(CellName)) {
            lead.plain(format_args!(
                "Give a ship's two ends, such as `{from} {to}`, or `auto` to place the rest.\n"
            ));
        }
        Reply::ask(lead, format!("Place the {ship} (length {})", ship.length()))
    }

    fn answer(&mut self, scene: Scene<'_>, entry: &str) -> Result<Reply<Action>, Illegal> {
        parse::read(scene.view, entry).map(Reply::Act)
    }
}

/// A legal berth, to show as an example.
fn example(view: &View, ship: Ship) -> Option<Berth> {
    view.layout()?.berths_for(ship).first().copied()
}

#[cfg(test)]
mod tests;

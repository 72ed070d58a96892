//! Arranging a fleet. Nothing is sent until the player is ready.

use ratatui::text::{Line, Span};

use crate::games::battleship::fleet::ShipSet;
use crate::games::battleship::layout::Layout;
use crate::games::battleship::{Action, Berth, Ship, View};
use crate::model::{Cell, Illegal, Rng};
use crate::tui::screen::theme;

/// A fleet that only the screen knows so far.
pub struct Draft {
    layout: Layout,
    /// The ships that the host already had, in a resumed match. They cannot be lifted.
    fixed: ShipSet,
    /// The ships that the player placed, oldest first. The others were drawn at random.
    by_hand: Vec<usize>,
    /// The ship to place next. None once the fleet is complete.
    held: Option<usize>,
    /// Which of the held ship's cells is at the cursor.
    grip: u8,
    is_vertical: bool,
    is_ready: bool,
}

/// The held ship, where the cursor would put it.
pub struct Preview {
    index: usize,
    pub ship: Ship,
    pub berth: Berth,
    /// The cell by which it is held.
    pub grip: Cell,
    pub error: Option<Illegal>,
}

impl Draft {
    /// None unless the viewer has ships to place.
    pub fn new(view: &View) -> Option<Self> {
        let (layout, mut fixed) = (view.layout()?, ShipSet::default());
        layout.placed().for_each(|(index, _)| fixed.insert(index));
        let held = Some(layout.unplaced().next()?);
        let by_hand = Vec::new();
        Some(Self { layout, fixed, by_hand, held, grip: 0, is_vertical: false, is_ready: false })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// The held ship lies under `cursor`, or as near as the edge allows.
    pub fn preview(&self, cursor: Cell) -> Option<Preview> {
        let index = self.held?;
        let ship = self.layout.ship(index);
        let start = |at: u8| at.saturating_sub(self.grip).min(self.layout.size() - ship.length());
        let berth = if self.is_vertical {
            Berth::down(Cell::new(start(cursor.row), cursor.col), ship.length())
        } else {
            Berth::across(Cell::new(cursor.row, start(cursor.col)), ship.length())
        };
        let grip = berth.cells().nth(self.grip.into()).unwrap_or(cursor);
        Some(Preview { index, ship, berth, grip, error: self.layout.check(ship, berth).err() })
    }

    pub fn place(&mut self, preview: Preview) -> Result<(), Illegal> {
        preview.error.map_or(Ok(()), Err)?;
        self.layout.set(preview.index, Some(preview.berth));
        self.by_hand.push(preview.index);
        self.hold_next();
        Ok(())
    }

    /// Picks up the ship on `cell` by that cell. A ship that was held goes back to the list.
    pub fn lift(&mut self, cell: Cell) -> Result<(), Illegal> {
        let (index, berth) = self.layout.ship_at(cell).ok_or(Illegal::new("no ship is there"))?;
        if self.fixed.contains(index) {
            let ship = self.layout.ship(index);
            return Err(Illegal::new(format!("the {ship} was sent earlier, and cannot be moved")));
        }
        let [first, last] = berth.ends();
        self.layout.set(index, None);
        self.by_hand.retain(|&other| other != index);
        (self.held, self.grip) = (Some(index), first.distance(cell));
        self.is_vertical = first.row < last.row;
        Ok(())
    }

    /// The first cell of the ship that the player placed last.
    pub fn latest(&self) -> Option<Cell> {
        Some(self.layout.berths()[*self.by_hand.last()?]?.ends()[0])
    }

    pub fn rotate(&mut self) {
        self.is_vertical ^= true;
    }

    /// Takes the next unplaced ship, or else the first.
    pub fn hold_next(&mut self) {
        let later = self.layout.unplaced().find(|&index| Some(index) > self.held);
        (self.held, self.grip) = (later.or_else(|| self.layout.unplaced().next()), 0);
    }

    /// Draws a new berth for every ship that the player has not placed.
    pub fn shuffle(&mut self, rng: &mut Rng) -> Result<(), Illegal> {
        for index in 0..self.layout.berths().len() {
            if !self.fixed.contains(index) && !self.by_hand.contains(&index) {
                self.layout.set(index, None);
            }
        }
        if self.layout.is_complete() {
            return Err(Illegal::new("you placed every ship yourself; lift those to be redrawn"));
        }
        self.layout.complete(rng);
        self.hold_next();
        Ok(())
    }

    pub fn declare_ready(&mut self) -> Result<(), Illegal> {
        if self.held.is_some() {
            return Err(Illegal::new("place every ship first, or press a to place them at random"));
        }
        self.is_ready = true;
        Ok(())
    }

    /// Once the player is ready: the placing of the first ship that the host does not have yet.
    pub fn next_action(&self, view: &View) -> Option<Action> {
        let index = view.layout().filter(|_| self.is_ready)?.unplaced().next()?;
        let berth = (*self.layout.berths().get(index)?)?;
        Some(Action::Place(self.layout.ship(index), berth))
    }
}

impl Preview {
    pub fn status_line(&self) -> Line<'static> {
        let mut line =
            Line::from(format!("Place the {} ({} cells). ", self.ship, self.ship.length()));
        line.extend(
            self.error
                .as_ref()
                .map(|why| Span::styled(format!("Not here: {why}."), theme::WARNING)),
        );
        line
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::games::battleship::testing::{ANA, play, start, view};
    use crate::model::Game;

    fn place(draft: &mut Draft, row: u8, col: u8) {
        draft.place(draft.preview(Cell::new(row, col)).unwrap()).unwrap();
    }

    #[test]
    fn a_lifted_ship_is_held_where_it_lay() {
        let mut draft = Draft::new(&view(&start(json!({}), 2, 0), ANA)).unwrap();
        draft.shuffle(&mut Rng::new(1)).unwrap();
        for (_, berth) in draft.layout.clone().placed() {
            for cell in berth.cells() {
                draft.lift(cell).unwrap();
                assert!(draft.declare_ready().is_err());
                assert_eq!(draft.preview(cell).unwrap().berth, berth);
                place(&mut draft, cell.row, cell.col);
            }
        }
        assert!(draft.shuffle(&mut Rng::new(1)).is_err(), "all are now placed by hand");
    }

    #[test]
    fn a_redraw_keeps_the_ships_that_were_sent_or_placed_and_the_host_gets_the_last() {
        for (seed, size) in (0..20).zip([5, 8].into_iter().cycle()) {
            let (mut game, mut rng) = (start(json!({"size": size}), 2, 0), Rng::new(seed));
            play(&mut game, ANA, "place escort A2 B2");
            let mut draft = Draft::new(&view(&game, ANA)).unwrap();
            assert!(draft.lift(Cell::new(1, 0)).is_err());
            place(&mut draft, 0, 0);
            let kept: Vec<_> = draft.layout.placed().collect();
            let mut redraw = || {
                draft.shuffle(&mut rng).unwrap();
                draft.layout.placed().collect::<Vec<_>>()
            };
            let drawn = [redraw(), redraw(), redraw()];
            assert!(drawn[0] != drawn[2] || drawn[1] != drawn[2]);
            assert!(kept.iter().all(|ship| drawn[2].contains(ship)));

            assert_eq!(draft.next_action(&view(&game, ANA)), None);
            draft.declare_ready().unwrap();
            while let Some(action) = draft.next_action(&view(&game, ANA)) {
                game.apply(ANA, &action).unwrap();
            }
            assert_eq!(view(&game, ANA).layout().unwrap().berths(), draft.layout.berths());
        }
    }
}

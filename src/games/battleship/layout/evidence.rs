//! Draws a fleet's layout from what is known of its board, close to uniformly.
//!
//! This is importance resampling. An attempt covers each known ship cell in turn, and then places
//! the other ships. It can reach a layout in only one way, so the layout's probability is the product
//! of those of its choices. One of several attempts is kept, weighted by the inverse of that.

use super::{Berths, CellSet};
use crate::games::battleship::Berth;
use crate::model::{Cell, Rng};

/// The layouts to choose among. More make the draw more uniform, and slower.
const CANDIDATES: usize = 32;
/// After this many attempts, one candidate is enough.
const ATTEMPTS_FOR_CANDIDATES: usize = 2000;
const MAX_ATTEMPTS: usize = 200_000;

pub struct Evidence {
    pub size: u8,
    /// The possible berths of each ship.
    pub berths: Vec<Vec<Berth>>,
    /// The cells that are known to hold a ship.
    pub occupied: Vec<Cell>,
}

impl Evidence {
    /// None if no layout was found.
    pub fn draw(&self, rng: &mut Rng) -> Option<Berths> {
        let (mut kept, mut total, mut found) = (None, 0.0, 0);
        if self.berths.iter().any(Vec::is_empty) {
            return None;
        }
        for attempt in 0..MAX_ATTEMPTS {
            if found == CANDIDATES || found > 0 && attempt >= ATTEMPTS_FOR_CANDIDATES {
                break;
            }
            let Some((layout, weight)) = self.attempt(rng) else { continue };
            (total, found) = (total + weight, found + 1);
            if rng.fraction() * total <= weight {
                kept = Some(layout);
            }
        }
        kept
    }

    /// A layout, and the inverse of its chance.
    fn attempt(&self, rng: &mut Rng) -> Option<(Berths, f64)> {
        let mut layout: Berths = self.berths.iter().map(|_| None).collect();
        let (mut free, mut weight) = (CellSet::open(self.size), 1.0);
        let mut choices = Vec::new();
        while let Some(next_ship) = layout.iter().position(Option::is_none) {
            let open = self.occupied.iter().find(|&&cell| free.contains(Berth::across(cell, 1)));
            let is_due =
                |&ship: &usize| layout[ship].is_none() && (open.is_some() || ship == next_ship);
            choices.clear();
            for ship in (0..layout.len()).filter(is_due) {
                let fits =
                    |it: &&Berth| open.is_none_or(|&cell| it.contains(cell)) && free.contains(**it);
                // A ship with fewer possible berths is more likely to be on any one of them.
                let odds = 1.0 / self.berths[ship].len() as f64;
                choices.extend(self.berths[ship].iter().filter(fits).map(|&it| ((ship, it), odds)));
            }
            let ((ship, berth), chance) = rng.choose_weighted(choices.iter().copied())?;
            (layout[ship], free, weight) = (Some(berth), free.without(berth), weight / chance);
        }
        let is_covered = |&cell: &Cell| !free.contains(Berth::across(cell, 1));
        self.occupied.iter().all(is_covered).then_some((layout, weight))
    }
}

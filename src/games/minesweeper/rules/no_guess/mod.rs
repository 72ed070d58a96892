//! Lays out mines so that the grid can be finished by logic alone.
//!
//! This is part of the rules: journals depend on every step and constant here. It shares no code
//! with the agents' solver, which may change.

mod bands;
mod playthrough;
#[cfg(test)]
mod tests;

use playthrough::Playthrough;

use super::Minefield;
use crate::model::{Cell, Extent, Rng};

/// The largest grid that is served. It bounds the time of the first reveal.
pub const MAX_CELLS: usize = 2500;
/// At least this many cells for each mine.
pub const CELLS_PER_MINE: usize = 4;
/// The cells that all passes together may visit, before the mines are laid in bands instead.
const WORK: usize = 400_000;

/// Moves mines until logic finishes the grid from `start`, which must open an area. The grid must
/// be within [`MAX_CELLS`] and [`CELLS_PER_MINE`].
pub fn arrange(field: &mut Minefield, start: Cell, rng: &mut Rng) {
    if !repair(field, start, rng, WORK / field.extent().area()) {
        *field = bands::lay_out(field.extent(), field.mines().count(), start);
    }
}

/// Plays the grid, and moves a mine wherever logic stops. That changes numbers which were already
/// used, so only a pass that moves nothing proves the grid. Returns whether there was one.
fn repair(field: &mut Minefield, start: Cell, rng: &mut Rng, passes: usize) -> bool {
    let extent = field.extent();
    for _ in 0..passes {
        let mut playthrough = Playthrough::new(field, start);
        if playthrough.advance() {
            return true;
        }
        for _ in 0..max_moves(extent) {
            let Some(&from) = rng.choose(&playthrough.obstacles()) else { break };
            let Some(to) = destination(field, &playthrough, start, rng) else { continue };
            field.move_mine(from, to);
            playthrough.move_mine(from, to);
            if playthrough.advance() {
                break;
            }
        }
    }
    false
}

/// The most mines that one pass moves.
fn max_moves(extent: Extent) -> usize {
    extent.area() / 16
}

/// A random free cell outside the opening. One that is still undecided is preferred, since a mine
/// there spoils no earlier deduction.
fn destination(
    field: &Minefield,
    playthrough: &Playthrough,
    start: Cell,
    rng: &mut Rng,
) -> Option<Cell> {
    const DRAWS: usize = 16;
    let (extent, mut decided) = (field.extent(), None);
    for _ in 0..DRAWS {
        let cell = extent.cell(rng.below(extent.area()));
        if field.has_mine(cell) || cell.distance(start) <= 1 {
            continue;
        }
        if playthrough.is_undecided(cell) {
            return Some(cell);
        }
        decided = Some(cell);
    }
    decided
}

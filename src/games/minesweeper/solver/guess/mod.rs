//! Chooses a cell when none is safe.

mod endgame;
mod fifty_fifty;
mod lookahead;
mod region;

use super::board::Spot;
use super::count::LayoutCount;
use super::{Board, Budget, Settings};
use region::Region;

/// The steps for counting the position and what may follow it.
const COUNTING_WORK: usize = 4_000_000;
/// The steps for exhaustive search, for each layout that the settings allow it.
const SEARCH_WORK: usize = 4_000;

/// A counted board on which every unknown spot may or may not have a mine.
struct Position<'a> {
    board: &'a Board,
    count: LayoutCount,
    /// The chance of a mine, by unknown spot.
    chances: Vec<f64>,
}

/// The best guess on a board where all certain cells are marked. `None` if the budget runs out, or
/// if the settings ask for just the safest cell.
pub fn best(board: &Board, settings: &Settings) -> Option<Spot> {
    let mut budget = Budget::new(COUNTING_WORK);
    let count = LayoutCount::of(board, &mut budget)?;
    let chances = count.chances().by_spot(board);
    let position = Position { board, count, chances };

    let max_layouts = usize::from(settings.endgame);
    let mut search_budget = Budget::new(SEARCH_WORK * max_layouts);
    let solved = Region::all(&position, max_layouts)
        .find_map(|region| endgame::solve(board, &region, &mut search_budget));
    solved.or_else(|| lookahead::best(&position, settings.lookahead.into(), &mut budget))
}

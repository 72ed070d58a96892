//! Two planes, and an action for each cell. Marks and chords have no index, since they reveal
//! nothing that a plain reveal would not.

use super::{Action, Minesweeper, Phase, Tile, View};
use crate::model::Encode;

const MAX_NUMBER: f32 = 8.0;

impl Encode for Minesweeper {
    fn shape(view: &View) -> Vec<usize> {
        let extent = view.grid.extent();
        vec![2, extent.rows.into(), extent.cols.into()]
    }

    fn action_count(view: &View) -> usize {
        view.grid.extent().area()
    }

    fn encode(view: &View, tensor: &mut [f32]) {
        let (hidden, numbers) = tensor.split_at_mut(view.grid.extent().area());
        for ((shown, hidden), number) in view.grid.numbers().zip(hidden).zip(numbers) {
            *hidden = shown.is_none().into();
            *number = f32::from(shown.unwrap_or(0)) / MAX_NUMBER;
        }
    }

    fn action_at(view: &View, index: usize) -> Option<Action> {
        let extent = view.grid.extent();
        (index < extent.area()).then(|| Action::Reveal(extent.cell(index)))
    }

    fn action_index(view: &View, action: &Action) -> Option<usize> {
        let (extent, &Action::Reveal(cell)) = (view.grid.extent(), action) else { return None };
        extent.contains(cell).then(|| extent.index(cell))
    }

    fn mask(view: &View, mask: &mut [bool]) {
        if view.phase == Phase::Playing && view.seat.is_some() {
            for (is_legal, is_hidden) in mask.iter_mut().zip(view.grid.shows(Tile::Hidden)) {
                *is_legal = is_hidden;
            }
        }
    }

    /// The share of the safe cells that are revealed.
    fn progress(view: &View) -> f32 {
        let safe = view.grid.extent().area().saturating_sub(view.mines.into()).max(1);
        1.0 - view.safe_left() as f32 / safe as f32
    }
}

//! Ship placement. An opponent that counts placements fires first where most of them overlap, so
//! ships survive longer elsewhere. Each ship takes the least exposed of a few random berths, so any
//! berth is still possible.

use crate::games::battleship::layout::CellSet;
use crate::games::battleship::{Action, Berth, View};
use crate::model::{Extent, Rng};

/// Places the longest remaining ship on the least exposed of `draws` random berths.
pub fn next_ship(view: &View, draws: u8, rng: &mut Rng) -> Option<Action> {
    let ship = view.unplaced().next()?;
    let berths = view.layout()?.berths_for(ship);

    let grid = Extent::square(view.size());
    let mut crossings = vec![0_u32; grid.area()];
    for ship in view.fleet() {
        for cell in
            CellSet::open(view.size()).berths_of_length(ship.length()).iter().flat_map(Berth::cells)
        {
            crossings[grid.index(cell)] += 1;
        }
    }
    let exposure = |berth: &Berth| berth.cells().map(|it| crossings[grid.index(it)]).sum::<u32>();
    let drawn = (0..draws).filter_map(|_| rng.choose(&berths).copied());
    drawn.min_by_key(exposure).map(|berth| Action::Place(ship, berth))
}

//! A view marks the cells that hold ships, but not where one ship ends and the next begins. To draw
//! whole ships, this fits the fleet to those cells.

use itertools::Itertools;

use crate::games::battleship::{Berth, Mark, Phase, Ship, View};
use crate::model::{Cell, Seat};

/// The most berths that one search tries. Only a forged view needs more.
const MAX_STEPS: usize = 20_000;

/// The berths of the ships that the view shows on the board of `owner`. Where ships touch, several
/// layouts may fit, and one with the `known` ships is preferred.
pub fn ships(view: &View, owner: Seat, known: &[(Ship, Berth)]) -> Vec<Berth> {
    let (board, hits) = (view.board(owner), view.hits(owner));
    let is_own = view.seat() == Some(owner) && !view.is_practice();
    let is_revealed = is_own || view.phase() == Phase::Over;
    let (afloat, mut sunk) = (view.afloat(owner).collect_vec(), view.fleet().collect_vec());
    for ship in &afloat {
        take(&mut sunk, ship);
    }

    let mut berths = Vec::new();
    if is_revealed {
        let cells = board.cells_with(Mark::Ship).merge(board.cells_with(Mark::Hit)).collect();
        let is_afloat = |_, berth: Berth| berth.cells().any(|it| board.get(it) == Some(Mark::Ship));
        berths.extend(Unfitted { ships: afloat, cells }.fit(known, &is_afloat));
    }
    if is_revealed || hits.is_none() {
        let cells = board.cells_with(Mark::Sunk).collect();
        let sank_there = |ship, berth: Berth| {
            hits.is_none_or(|all| {
                all.iter().any(|it| it.sunk == Some(ship) && berth.contains(it.cell))
            })
        };
        berths.extend(Unfitted { ships: sunk, cells }.fit(known, &sank_there));
    }
    berths
}

type IsPossible<'a> = &'a dyn Fn(Ship, Berth) -> bool;

#[derive(Clone)]
struct Unfitted {
    ships: Vec<Ship>,
    /// Row by row.
    cells: Vec<Cell>,
}

impl Unfitted {
    fn fit(&self, known: &[(Ship, Berth)], is_possible: IsPossible<'_>) -> Vec<Berth> {
        let (mut rest, mut kept) = (self.clone(), Vec::new());
        for &(ship, berth) in known {
            if let Some(next) = rest.without(ship, berth).filter(|_| is_possible(ship, berth)) {
                kept.push(berth);
                rest = next;
            }
        }
        let search = |from: &Self| from.search(is_possible, &mut { MAX_STEPS });
        let with_known = search(&rest).map(|others| [kept, others].concat());
        with_known.or_else(|| search(self)).unwrap_or_default()
    }

    /// An exact cover. The first cell left must be the top or left end of some ship.
    fn search(&self, is_possible: IsPossible<'_>, steps: &mut usize) -> Option<Vec<Berth>> {
        let Some(&first) = self.cells.first() else { return Some(Vec::new()) };
        for &ship in self.ships.iter().dedup() {
            for berth in [Berth::across, Berth::down].map(|lay| lay(first, ship.length())) {
                *steps = steps.checked_sub(1)?;
                if let Some(rest) = self.without(ship, berth).filter(|_| is_possible(ship, berth))
                    && let Some(mut others) = rest.search(is_possible, steps)
                {
                    others.push(berth);
                    return Some(others);
                }
            }
        }
        None
    }

    /// None if the ship or one of its cells is not left.
    fn without(&self, ship: Ship, berth: Berth) -> Option<Self> {
        if !berth.cells().all(|cell| self.cells.binary_search(&cell).is_ok()) {
            return None;
        }
        let mut rest = self.clone();
        take(&mut rest.ships, &ship)?;
        rest.cells.retain(|&cell| !berth.contains(cell));
        Some(rest)
    }
}

fn take(ships: &mut Vec<Ship>, ship: &Ship) -> Option<Ship> {
    ships.iter().position(|other| other == ship).map(|index| ships.remove(index))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::games::battleship::Action;
    use crate::games::battleship::testing::*;

    fn parsed(action: &str) -> (Ship, Berth) {
        let Ok(Action::Place(ship, berth)) = action.parse() else { panic!("{action}") };
        (ship, berth)
    }

    #[test]
    fn touching_ships_are_where_they_are_known_to_be() {
        let (seen, known) = (view(&firing(json!({})), ANA), IN_ROWS.map(parsed));
        assert_eq!(ships(&seen, ANA, &known), known.map(|(_, berth)| berth));
        let guessed = ships(&seen, ANA, &[]).into_iter().flat_map(Berth::cells).sorted();
        assert!(guessed.eq(seen.board(ANA).cells_with(Mark::Ship)));
    }

    #[test]
    fn of_the_other_fleet_only_revealed_wrecks_are_found() {
        for (reveals, found) in [("cells", vec![parsed(IN_ROWS[4]).1]), ("name", vec![])] {
            let mut game = firing(json!({"sunk_reveals": reveals}));
            exchange_shots(&mut game, "A1 A5 B5");
            assert_eq!(ships(&view(&game, ANA), BEN, &[]), found);
        }
    }

    #[test]
    fn no_cell_of_a_forged_view_gets_two_ships() {
        for view in forged_views() {
            assert!(ships(&view, ANA, &[]).into_iter().flat_map(Berth::cells).all_unique());
        }
    }
}

//! The placement of one fleet's ships, and the legal berths for the rest.

mod cell_set;
mod evidence;
mod packing;
mod sampler;

use smallvec::{SmallVec, smallvec};

pub(super) use cell_set::CellSet;
pub(super) use evidence::Evidence;

use super::fleet::{Fleet, ShipSet};
use super::{Berth, Board, MAX_SHIPS, Ship};
use crate::model::{Cell, Illegal, Rng};

type PerShip<T> = SmallVec<[T; MAX_SHIPS]>;

/// The berth of each ship of a fleet, once it is placed.
pub(super) type Berths = PerShip<Option<Berth>>;

/// One seat's ships on its grid. Placing only what [`check`](Self::check) allows keeps room for the
/// whole fleet.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    size: u8,
    fleet: Fleet,
    berths: Berths,
}

impl Layout {
    pub fn new(size: u8, fleet: Fleet) -> Self {
        Self::with_berths(size, fleet, smallvec![None; fleet.count()])
    }

    pub fn with_berths(size: u8, fleet: Fleet, berths: Berths) -> Self {
        Self { size, fleet, berths }
    }

    pub fn berths(&self) -> &Berths {
        &self.berths
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn ship(&self, index: usize) -> Ship {
        self.fleet.ship(index)
    }

    pub fn is_complete(&self) -> bool {
        self.berths.iter().all(Option::is_some)
    }

    /// The index and the berth of the ship that covers `cell`.
    pub fn ship_at(&self, cell: Cell) -> Option<(usize, Berth)> {
        // It looks at every ship, since stopping early would branch unpredictably.
        let covers = self.berths.iter().map(|berth| berth.is_some_and(|it| it.contains(cell)));
        let index = covers
            .rfold(0_u32, |ships, covers| ships << 1 | u32::from(covers))
            .trailing_zeros() as usize;
        Some((index, (*self.berths.get(index)?)?))
    }

    /// Checks that `ship` may be placed on `berth`, which must be on the grid.
    pub fn check(&self, ship: Ship, berth: Berth) -> Result<(), Illegal> {
        let refuse = |why: String| Err(Illegal::new(why));
        let Some(index) = self.first_unplaced(ship) else {
            return match self.fleet.ships().filter(|&other| other == ship).count() {
                0 => refuse(format!("this fleet has no {ship}")),
                1 => refuse(format!("the {ship} is already placed")),
                _ => refuse(format!("every {ship} is already placed")),
            };
        };
        if berth.length() != usize::from(ship.length()) {
            return refuse(format!(
                "the {ship} has length {}, not {}",
                ship.length(),
                berth.length()
            ));
        }
        if let Some((other, _)) = self.placed().find(|(_, other)| other.overlaps(berth)) {
            return refuse(format!("that overlaps the {}", self.fleet.ship(other)));
        }
        if !packing::fits(&self.free_cells().without(berth), &self.other_lengths(index)) {
            return refuse("that leaves no room for the rest of the fleet".into());
        }
        Ok(())
    }

    /// Every berth on which `ship` may be placed.
    pub fn berths_for(&self, ship: Ship) -> Vec<Berth> {
        let Some(index) = self.first_unplaced(ship) else { return Vec::new() };
        packing::feasible_berths(&self.free_cells(), ship.length(), &self.other_lengths(index))
    }

    /// Everything that [`check`](Self::check) allows, once.
    pub fn placements(&self) -> Vec<(Ship, Berth)> {
        let kinds =
            self.unplaced().filter(|&at| self.first_unplaced(self.fleet.ship(at)) == Some(at));
        kinds
            .map(|index| self.fleet.ship(index))
            .flat_map(|ship| self.berths_for(ship).into_iter().map(move |berth| (ship, berth)))
            .collect()
    }

    pub fn place(&mut self, ship: Ship, berth: Berth) {
        if let Some(index) = self.first_unplaced(ship) {
            self.berths[index] = Some(berth);
        }
    }

    /// Places or removes the ship with this index, with no check.
    pub fn set(&mut self, index: usize, berth: Option<Berth>) {
        self.berths[index] = berth;
    }

    /// Places the remaining ships, uniformly at random.
    pub fn complete(&mut self, rng: &mut Rng) {
        let lengths: PerShip<_> = self.unplaced().map(|at| self.fleet.lengths()[at]).collect();
        let drawn = sampler::uniform(self.free_cells(), &lengths, rng);
        let empty_slots = self.berths.iter_mut().filter(|berth| berth.is_none());
        for (slot, berth) in empty_slots.zip(drawn.into_iter().flatten()) {
            *slot = Some(berth);
        }
    }

    /// Adds the ships to a board that holds the shots at them.
    pub fn show(&self, board: &mut Board, sunk: ShipSet) {
        for (index, berth) in self.placed() {
            if sunk.contains(index) {
                board.sink_ship(berth);
            } else {
                board.uncover_ship(berth);
            }
        }
    }

    pub fn placed(&self) -> impl Iterator<Item = (usize, Berth)> {
        self.berths.iter().enumerate().filter_map(|(index, &berth)| Some((index, berth?)))
    }

    pub fn unplaced(&self) -> impl Iterator<Item = usize> {
        (0..self.berths.len()).filter(|&index| self.berths[index].is_none())
    }

    /// The index of the first unplaced ship of this kind.
    fn first_unplaced(&self, ship: Ship) -> Option<usize> {
        self.unplaced().find(|&index| self.fleet.ship(index) == ship)
    }

    /// The lengths of the other unplaced ships, longest first.
    fn other_lengths(&self, index: usize) -> PerShip<u8> {
        self.unplaced().filter(|&at| at != index).map(|at| self.fleet.lengths()[at]).collect()
    }

    fn free_cells(&self) -> CellSet {
        self.placed()
            .fold(CellSet::open(self.size), |free_cells, (_, berth)| free_cells.without(berth))
    }
}

#[cfg(test)]
mod tests;

//! Checks whether the remaining ships still fit. The answers are exact, so the search can change
//! without changing the rules. Lengths are always given longest first.

use std::collections::BTreeSet;

use super::CellSet;
use crate::games::battleship::Berth;

/// Whether ships of these lengths fit in `free_cells` together.
pub fn fits(free_cells: &CellSet, lengths: &[u8]) -> bool {
    Packer::default().pack(free_cells, lengths).is_some()
}

/// The berths of `length` that leave room for ships of the `other` lengths.
pub fn feasible_berths(free_cells: &CellSet, length: u8, others: &[u8]) -> Vec<Berth> {
    let mut packer = Packer::default();
    // The cells left free by each packing found so far. A berth inside one needs no new search, and
    // a few of them cover most berths.
    let mut leftovers: Vec<CellSet> = Vec::new();
    let leaves_room = |&berth: &Berth| {
        if leftovers.iter().any(|leftover| leftover.contains(berth)) {
            return true;
        }
        let left = packer.pack(&free_cells.without(berth), others);
        leftovers.extend(left.map(|left| left.with(berth)));
        left.is_some()
    };
    free_cells.berths_of_length(length).iter().filter(leaves_room).collect()
}

/// A backtracking search for one list of lengths.
#[derive(Default)]
struct Packer {
    /// Failed states: the number of ships left, and the free cells that they could cover. Long
    /// ships that fill the same lanes in another order, or shifted along them, reach the same
    /// state.
    dead_ends: BTreeSet<(usize, CellSet)>,
}

impl Packer {
    /// The cells left free by some packing of the ships, or `None` if they do not fit.
    fn pack(&mut self, free_cells: &CellSet, lengths: &[u8]) -> Option<CellSet> {
        let Some((&longest, rest)) = lengths.split_first() else { return Some(*free_cells) };
        let shortest = rest.last().copied().unwrap_or(longest);
        let position = || (lengths.len(), free_cells.berths_of_length(shortest).covered_cells());
        let is_known_dead = || !self.dead_ends.is_empty() && self.dead_ends.contains(&position());
        if !has_capacity(free_cells, lengths) || is_known_dead() {
            return None;
        }
        let berths_of_length = free_cells.berths_of_length(longest);
        let left =
            berths_of_length.iter().find_map(|berth| self.pack(&free_cells.without(berth), rest));
        if left.is_none() {
            self.dead_ends.insert(position());
        }
        left
    }
}

/// A fast necessary condition: for each length, the rows and columns have room for all ships that
/// are at least that long.
fn has_capacity(free_cells: &CellSet, lengths: &[u8]) -> bool {
    let mut ships = 0;
    lengths.chunk_by(PartialEq::eq).all(|same_length| {
        ships += same_length.len();
        free_cells.berths_of_length(same_length[0]).capacity() >= ships
    })
}

//! Samples a layout uniformly at random. Journals depend on every random number drawn here.
//!
//! This is rejection sampling: an attempt places each ship independently, and is accepted if none
//! overlap. That alone is too slow when few layouts are valid. So after many failed attempts, the
//! largest [`Branch`] is split by the berth of its next ship, and infeasible branches are dropped.
//! Branches are picked in proportion to their number of outcomes, so every layout is equally likely
//! in each attempt, and the acceptance rate only grows.

use super::cell_set::BerthSet;
use super::{CellSet, PerShip, packing};
use crate::games::battleship::Berth;
use crate::model::Rng;

const ATTEMPTS_PER_SPLIT: usize = 1024;

/// A berth for each of `lengths` (longest first), or `None` if they do not fit in `free_cells`.
pub fn uniform(free_cells: CellSet, lengths: &[u8], rng: &mut Rng) -> Option<PerShip<Berth>> {
    draw(free_cells, lengths, ATTEMPTS_PER_SPLIT, rng)
}

pub(super) fn draw(
    free_cells: CellSet,
    lengths: &[u8],
    attempts_per_split: usize,
    rng: &mut Rng,
) -> Option<PerShip<Berth>> {
    let mut branches = vec![Branch::new(PerShip::new(), free_cells, lengths)];
    loop {
        let mut total = 0;
        let running_total = |branch: &Branch| {
            total += branch.outcomes;
            total
        };
        let ends: Vec<u128> = branches.iter().map(running_total).collect();
        if total == 0 {
            return None;
        }
        // Nearly every draw ends before the first split, so only that branch's berths are kept.
        let berths = branches[0].berths();
        for _ in 0..attempts_per_split {
            let outcome = wide_below(total, rng);
            let layout = match ends.partition_point(|&end| end <= outcome) {
                0 => branches[0].attempt(&berths, rng),
                index => branches[index].attempt(&branches[index].berths(), rng),
            };
            if layout.is_some() {
                return layout;
            }
        }
        let likeliest = (0..branches.len()).max_by_key(|&index| branches[index].outcomes)?;
        let parent = branches.swap_remove(likeliest);
        branches.extend(parent.split());
    }
}

/// The layouts that start with some fixed berths.
struct Branch<'a> {
    fixed: PerShip<Berth>,
    free_cells: CellSet,
    /// The lengths of the ships that are not fixed.
    remaining: &'a [u8],
    /// The number of possible attempts. Ten ships with 1,300 berths each need 104 bits.
    outcomes: u128,
}

impl<'a> Branch<'a> {
    fn new(fixed: PerShip<Berth>, free_cells: CellSet, remaining: &'a [u8]) -> Self {
        let outcomes = remaining
            .iter()
            .map(|&length| free_cells.berths_of_length(length).count() as u128)
            .product();
        Self { fixed, free_cells, remaining, outcomes }
    }

    /// The possible berths of each ship that is not fixed.
    fn berths(&self) -> Vec<BerthSet> {
        self.remaining.iter().map(|&length| self.free_cells.berths_of_length(length)).collect()
    }

    fn attempt(&self, berths: &[BerthSet], rng: &mut Rng) -> Option<PerShip<Berth>> {
        let mut layout = PerShip::from_slice(&self.fixed);
        for berths in berths {
            let berth = berths.get(rng.below(berths.count()))?;
            if layout.iter().any(|other| other.overlaps(berth)) {
                return None;
            }
            layout.push(berth);
        }
        Some(layout)
    }

    /// Partitions this branch by the berth of its next ship.
    fn split(self) -> Vec<Self> {
        let Some((&length, remaining)) = self.remaining.split_first() else { return vec![self] };
        let with = |berth| {
            let fixed = self.fixed.iter().copied().chain([berth]).collect();
            Self::new(fixed, self.free_cells.without(berth), remaining)
        };
        packing::feasible_berths(&self.free_cells, length, remaining)
            .into_iter()
            .map(with)
            .collect()
    }
}

/// [`Rng::below`] for a bound that may not fit in 64 bits.
fn wide_below(bound: u128, rng: &mut Rng) -> u128 {
    loop {
        let bits = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
        let number = bits >> bound.leading_zeros();
        if number < bound {
            return number;
        }
    }
}

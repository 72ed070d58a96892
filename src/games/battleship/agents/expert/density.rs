//! Searches for the ships that have not been hit.
//!
//! A cell's weight is the sum of the berths that a shot at it would rule out. Always taking the
//! best cell can leave scattered gaps that cost a shot each. So the search is simulated from each
//! of the best few cells, assuming that every shot misses, and the cell that would find all ships
//! soonest is chosen.

use std::cmp::Reverse;
use std::ops::Range;
use std::{iter, mem};

use smallvec::SmallVec;

use super::{Budget, ShipClass};
use crate::model::{Cell, Extent};

/// The weight of a cell that is certain to hold a ship of the shortest length. Weights are
/// integers, so ruling out all berths of a cell leaves exactly 0.
const WEIGHT_SCALE: f32 = 65536.0;
/// Weight multipliers that keep the search on one lattice, unless another cell is much better.
const ON_LATTICE: i32 = 13;
const OFF_LATTICE: i32 = 10;

/// The possible berths of undamaged ships, and their weight per cell. A *spot* is an index into
/// `cells`.
pub struct DensityMap<'a> {
    /// The unexplored cells. Ties go to the earliest.
    cells: &'a [Cell],
    classes: &'a [ShipClass],
    candidates: Vec<Candidate>,
    /// The spots of all candidates, concatenated.
    covered: Vec<usize>,
    /// For each spot, the total weight of the candidates that cover it.
    weights: Vec<i32>,
}

/// A possible berth of an undamaged ship.
struct Candidate {
    class: usize,
    weight: i32,
    /// Its part of [`DensityMap::covered`].
    spots: Range<usize>,
}

impl<'a> DensityMap<'a> {
    /// `undamaged` is the expected number of undamaged ships in each class.
    pub fn new(
        grid: Extent,
        cells: &'a [Cell],
        classes: &'a [ShipClass],
        undamaged: &[f32],
    ) -> Self {
        let mut spot_of = vec![0; grid.area()];
        for (spot, &cell) in cells.iter().enumerate() {
            spot_of[grid.index(cell)] = spot;
        }
        let shortest = f32::from(shortest(classes));
        let (mut candidates, mut covered) = (Vec::new(), Vec::new());
        let mut weights = vec![0; cells.len()];
        for (class, (ShipClass { length, berths, .. }, undamaged)) in
            classes.iter().zip(undamaged).enumerate()
        {
            // Long ships tend to be found while searching for short ones, so they weigh less.
            let share = undamaged / berths.len() as f32 * shortest / f32::from(*length);
            let weight = ((WEIGHT_SCALE * share) as i32).max(1);
            for berth in berths {
                let start = covered.len();
                covered.extend(berth.cells().map(|cell| spot_of[grid.index(cell)]));
                covered[start..].iter().for_each(|&spot| weights[spot] += weight);
                candidates.push(Candidate { class, weight, spots: start..covered.len() });
            }
        }
        Self { cells, classes, candidates, covered, weights }
    }

    /// Each cell, with the approximate chance that a shot at it hits an undamaged ship.
    pub fn hit_chances(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.cells
            .iter()
            .zip(&self.weights)
            .map(|(&cell, &weight)| (cell, weight as f32 / WEIGHT_SCALE))
    }

    /// The best cell, after simulating the search from up to `lookahead` of them.
    pub fn best_start(&self, lookahead: usize, budget: &mut Budget<'_>) -> Option<Cell> {
        let hunt = HuntSimulation::new(self);
        let mut starts: Vec<_> = (0..self.cells.len()).filter(|&it| self.weights[it] > 0).collect();
        starts.sort_by_key(|&spot| Reverse(self.weights[spot] * hunt.factors[spot]));

        let (mut best, mut fewest) = (*starts.first()?, f32::INFINITY);
        let steps = self.cells.len().pow(2) / 2 + self.covered.len();
        for start in starts.into_iter().take(lookahead).take_while(|_| budget.spend(steps)) {
            let shots = hunt.expected_shots(start);
            if shots < fewest {
                (best, fewest) = (start, shots);
            }
        }
        Some(self.cells[best])
    }

    fn spots(&self, candidate: &Candidate) -> &[usize] {
        &self.covered[candidate.spots.clone()]
    }

    /// Whether each spot is on the lattice with the fewest cells left to shoot. A lattice is every
    /// n-th diagonal, which no ship of length n can miss; for two, it is a checkerboard.
    fn lattice(&self) -> impl Iterator<Item = bool> {
        let period = shortest(self.classes);
        let phases = move |cell: &Cell| {
            [cell.row + cell.col, cell.row + period - cell.col % period].map(|sum| sum % period)
        };
        let mut counts = vec![[0_usize; 2]; period.into()];
        for (cell, _) in self.cells.iter().zip(&self.weights).filter(|&(_, &weight)| weight > 0) {
            for (slope, phase) in phases(cell).into_iter().enumerate() {
                counts[usize::from(phase)][slope] += 1;
            }
        }
        let lattices = (0..period).flat_map(|phase| [(phase, 0), (phase, 1)]);
        let best = lattices.min_by_key(|&(phase, slope)| counts[usize::from(phase)][slope]);
        let (phase, slope) = best.unwrap_or_default();
        self.cells.iter().map(move |cell| phases(cell)[slope] == phase)
    }
}

fn shortest(classes: &[ShipClass]) -> u8 {
    classes.last().map_or(1, |class| class.length)
}

/// Simulates a search over a [`DensityMap`].
struct HuntSimulation<'a> {
    density: &'a DensityMap<'a>,
    /// For each spot, [`ON_LATTICE`] or [`OFF_LATTICE`].
    factors: Vec<i32>,
    /// For each spot, the indices of the candidates that cover it.
    crossing: Vec<SmallVec<[u16; 32]>>,
}

impl<'a> HuntSimulation<'a> {
    fn new(density: &'a DensityMap<'a>) -> Self {
        let factors = density.lattice().map(|is_on| if is_on { ON_LATTICE } else { OFF_LATTICE });
        let mut crossing = vec![SmallVec::new(); density.cells.len()];
        for (index, candidate) in density.candidates.iter().enumerate() {
            density.spots(candidate).iter().for_each(|&spot| crossing[spot].push(index as u16));
        }
        Self { density, factors: factors.collect(), crossing }
    }

    /// The expected number of shots after one at `start` until every ship has been hit, assuming
    /// that each goes to the best cell and that the ships are placed independently.
    fn expected_shots(&self, start: usize) -> f32 {
        let DensityMap { classes, candidates, .. } = self.density;
        let mut weights = self.density.weights.clone();
        let mut is_open = vec![true; candidates.len()];
        let mut ruled_out = vec![0_u16; classes.len()];
        let mut shots = 0.0;
        let mut next = Some(start);
        while let Some(spot) = next {
            for index in self.crossing[spot].iter().copied().map(usize::from) {
                if mem::take(&mut is_open[index]) {
                    let candidate = &candidates[index];
                    ruled_out[candidate.class] += 1;
                    self.density
                        .spots(candidate)
                        .iter()
                        .for_each(|&it| weights[it] -= candidate.weight);
                }
            }
            let hidden = classes.iter().zip(&ruled_out).filter(|(it, _)| !it.berths.is_empty());
            let found = hidden.flat_map(|(class, &ruled_out)| {
                iter::repeat_n(f32::from(ruled_out) / class.berths.len() as f32, class.ships.into())
            });
            shots += 1.0 - found.product::<f32>();
            next = self.best_spot(&weights);
        }
        shots
    }

    fn best_spot(&self, weights: &[i32]) -> Option<usize> {
        let mut scores = weights.iter().zip(&self.factors).map(|(weight, factor)| weight * factor);
        let best = scores.clone().max().filter(|&best| best > 0)?;
        scores.position(|score| score == best)
    }
}

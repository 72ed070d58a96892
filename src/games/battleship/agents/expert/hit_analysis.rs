//! Enumerates the ship placements that explain the hits so far.
//!
//! An *explanation* covers all hits with ships that do not overlap. Its weight is the number of
//! ways to place the other ships on unexplored cells, ignoring overlaps between those.

use std::cmp::Reverse;

use super::{Budget, ShipClass};
use crate::games::battleship::layout::CellSet;
use crate::games::battleship::{Berth, Board, Hit, Mark, Ship, View};
use crate::model::{Cell, Extent, Seat};

/// An explanation that weighs less than this share of those already found is dropped.
const NEGLIGIBLE: f32 = 1e-4;
/// Used instead of a berth count of 0, so that a ship that fits nowhere else is almost certainly
/// one of those hit.
const NO_BERTH: f32 = 1e-3;

/// Weighted averages over all explanations.
pub struct Odds {
    /// For each cell, the chance that a ship that has been hit lies on it.
    pub chances: Vec<f32>,
    /// The chance that some ship is hit and afloat.
    pub any_damaged: f32,
    /// For each class, how many of its ships have not been hit.
    pub undamaged: Vec<f32>,
}

/// The odds on the board of `target`, unless the budget ends before any explanation is found.
pub fn odds(
    view: &View,
    target: Seat,
    classes: &[ShipClass],
    budget: &mut Budget<'_>,
) -> Option<Odds> {
    let board = view.board(target);
    let history = view.hits(target).unwrap_or_default();
    let sinkings = history.iter().enumerate().filter_map(|(at, hit)| {
        hit.sunk.map(|ship| Constraint::sinking(hit.cell, ship, &history[..=at]))
    });
    let mut constraints: Vec<_> = sinkings.take(view.fleet().count()).collect();
    constraints.extend(Constraint::hits(board, classes));

    let mut search = Search {
        grid: board.extent(),
        classes,
        budget,
        placed: Vec::new(),
        undamaged: classes.iter().map(|class| class.ships).collect(),
        total: 0.0,
        sums: Odds {
            chances: vec![0.0; board.extent().area()],
            any_damaged: 0.0,
            undamaged: vec![0.0; classes.len()],
        },
    };
    search.explain(&constraints, 1.0);

    let Search { total, sums: mut odds, .. } = search;
    let sums = odds.chances.iter_mut().chain(&mut odds.undamaged).chain([&mut odds.any_damaged]);
    sums.for_each(|sum| *sum /= total);
    (total > 0.0).then_some(odds)
}

/// A cell that must be covered by a ship, and the candidates that could cover it.
struct Constraint {
    cell: Cell,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy)]
struct Candidate {
    berth: Berth,
    /// The index of its class, unless it is sunk.
    class: Option<usize>,
}

impl Constraint {
    /// The constraint for a sinking that revealed only the name: the ship lies on cells that were
    /// hit by then.
    fn sinking(cell: Cell, ship: Ship, hits: &[Hit]) -> Self {
        let struck: CellSet = hits.iter().map(|hit| hit.cell).collect();
        let berths_of_length = struck.berths_of_length(ship.length());
        let berths = berths_of_length.iter().filter(|berth| berth.contains(cell));
        Self { cell, candidates: berths.map(|berth| Candidate { berth, class: None }).collect() }
    }

    /// One constraint per hit. Candidates that cover more hits come first, as they tend to weigh
    /// most.
    fn hits(board: &Board, classes: &[ShipClass]) -> Vec<Self> {
        let hits = board.cells_with(Mark::Hit);
        if hits.clone().next().is_none() {
            return Vec::new();
        }
        let free_cells: CellSet = hits.clone().chain(board.cells_with(Mark::Unexplored)).collect();
        let mut candidates = Vec::new();
        for (index, class) in classes.iter().enumerate() {
            for berth in free_cells.berths_of_length(class.length).iter() {
                let struck = berth.cells().filter(|&it| board.get(it) == Some(Mark::Hit)).count();
                if (1..berth.length()).contains(&struck) {
                    candidates.push((struck, Candidate { berth, class: Some(index) }));
                }
            }
        }
        candidates.sort_by_key(|&(struck, _)| Reverse(struck));
        let through = |cell| {
            let all = candidates.iter().map(|&(_, candidate)| candidate);
            Self { cell, candidates: all.filter(|it| it.berth.contains(cell)).collect() }
        };
        hits.map(through).collect()
    }
}

struct Search<'a, 'b> {
    grid: Extent,
    classes: &'a [ShipClass],
    budget: &'a mut Budget<'b>,
    /// The explanation so far.
    placed: Vec<Candidate>,
    /// For each class, the ships that are not in `placed`.
    undamaged: Vec<u8>,
    total: f32,
    sums: Odds,
}

impl Search<'_, '_> {
    /// Tries every way to complete `placed`. `weight` is relative to all ships being undamaged.
    fn explain(&mut self, constraints: &[Constraint], weight: f32) {
        let is_open = |constraint: &Constraint| {
            !self.placed.iter().any(|it| it.berth.contains(constraint.cell))
        };
        let Some(next) = constraints.iter().position(is_open) else { return self.record(weight) };
        let candidates = &constraints[next].candidates;
        if !self.budget.spend((constraints.len() + candidates.len()) * (self.placed.len() + 1)) {
            return;
        }
        for &candidate in candidates {
            let weight = weight * candidate.class.map_or(1.0, |class| self.berth_weight(class));
            let overlaps = |other: &Candidate| other.berth.overlaps(candidate.berth);
            if weight > self.total * NEGLIGIBLE && !self.placed.iter().any(overlaps) {
                self.placed.push(candidate);
                if let Some(class) = candidate.class {
                    self.undamaged[class] -= 1;
                }
                self.explain(&constraints[next + 1..], weight);
                if let Some(class) = candidate.class {
                    self.undamaged[class] += 1;
                }
                self.placed.pop();
            }
        }
    }

    /// The weight factor for fixing one berth: the undamaged ships of the class, divided by the
    /// berths that each could otherwise have.
    fn berth_weight(&self, class: usize) -> f32 {
        f32::from(self.undamaged[class]) / (self.classes[class].berths.len() as f32).max(NO_BERTH)
    }

    fn record(&mut self, weight: f32) {
        self.total += weight;
        let afloat = self.placed.iter().filter(|candidate| candidate.class.is_some());
        if afloat.clone().next().is_some() {
            self.sums.any_damaged += weight;
        }
        for cell in afloat.flat_map(|candidate| candidate.berth.cells()) {
            self.sums.chances[self.grid.index(cell)] += weight;
        }
        for (sum, &ships) in self.sums.undamaged.iter_mut().zip(&self.undamaged) {
            *sum += weight * f32::from(ships);
        }
    }
}

//! Perfect play in a region with few layouts, by a search over the sets of layouts that the
//! numbers can leave.

use std::cmp::Reverse;
use std::collections::HashMap;

use smallvec::SmallVec;

use super::region::{Mask, Region};
use crate::games::minesweeper::solver::board::Spot;
use crate::games::minesweeper::solver::{Board, Budget};
use crate::model::Rng;

/// What a spot shows if it has a mine; otherwise it shows the unknown mines around it.
const MINE: u8 = 9;

/// The index of a layout.
type Layout = u16;

/// The first spot of the best way to play a region. `None` if the budget runs out or there is
/// nothing to choose.
pub fn solve(board: &Board, region: &Region, budget: &mut Budget) -> Option<Spot> {
    let layouts = region.layouts(budget)?;
    budget.spend(layouts.len() * region.spots.len())?;
    let shown_by = |(index, &spot)| {
        let around = region.mask(&board.around(spot));
        let shown = |mines: &Mask| match (mines >> index) & 1 {
            0 => (mines & around).count_ones() as u8,
            _ => MINE,
        };
        layouts.iter().map(shown).collect()
    };
    let shown: Vec<_> = region.spots.iter().enumerate().map(shown_by).collect::<Vec<Vec<u8>>>();
    let mut rng = Rng::new(0);
    let keys = layouts.iter().map(|_| rng.next_u64()).collect();
    let mut search = Search { shown: &shown, keys, known: HashMap::new(), budget };

    let all: Vec<_> = (0..=Layout::MAX).take(layouts.len()).collect();
    let spots: Vec<_> = (0..shown.len()).collect();
    let (_, first) = search.best(&all, &spots, 0)?;
    // If no spot gives any information, all layouts are alike and any spot will do.
    region.spots.get(first.unwrap_or(0)).copied()
}

/// In how many layouts of a set perfect play wins.
#[derive(Clone, Copy)]
enum Wins {
    Exactly(usize),
    AtMost(usize),
}

/// Spots are indices into the region. Each level of recursion uses one up.
struct Search<'a> {
    /// By spot and layout.
    shown: &'a [Vec<u8>],
    /// Zobrist keys: a set of layouts hashes to the XOR of their keys. A collision can only worsen
    /// a guess.
    keys: Vec<u64>,
    known: HashMap<u64, Wins>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    /// The wins among `layouts` if they are more than `floor`, or else a bound up to `floor`.
    fn wins(&mut self, layouts: &[Layout], spots: &[usize], floor: usize) -> Option<usize> {
        if layouts.len() <= floor.max(1) {
            return Some(layouts.len());
        }
        let key = layouts.iter().fold(0, |key, &layout| key ^ self.keys[usize::from(layout)]);
        match self.known.get(&key) {
            Some(&Wins::Exactly(wins)) => return Some(wins),
            Some(&Wins::AtMost(wins)) if wins <= floor => return Some(wins),
            _ => {}
        }
        let wins = self.best(layouts, spots, floor)?.0.max(1);
        self.known.insert(key, if wins > floor { Wins::Exactly(wins) } else { Wins::AtMost(wins) });
        Some(wins)
    }

    /// The most wins and the spot to reveal for them, or `floor` if no spot gives more.
    fn best(
        &mut self,
        layouts: &[Layout],
        spots: &[usize],
        floor: usize,
    ) -> Option<(usize, Option<usize>)> {
        self.budget.spend((layouts.len() + 4) * spots.len())?;
        let mut informative: SmallVec<[_; 32]> = spots
            .iter()
            .filter_map(|&spot| {
                Some((Reverse(self.survivors_if_informative(layouts, spot)?), spot))
            })
            .collect();
        informative.sort_unstable();
        let spots: SmallVec<[_; 32]> = informative.iter().map(|&(_, spot)| spot).collect();

        let mut best = (floor, None);
        for (Reverse(survivors), spot) in informative {
            if survivors <= best.0 {
                break;
            }
            let wins = self.wins_after(layouts, spot, &spots, best.0)?;
            if wins > best.0 {
                best = (wins, Some(spot));
            }
            // Revealing a safe spot never hurts.
            if survivors == layouts.len() {
                break;
            }
        }
        Some(best)
    }

    /// The layouts in which `spot` is safe, unless it shows the same number in all of them. Such a
    /// dead spot can wait until it is known to be safe.
    fn survivors_if_informative(&self, layouts: &[Layout], spot: usize) -> Option<usize> {
        let shown = &self.shown[spot];
        let (mut survivors, mut seen) = (0, 0_u16);
        for &layout in layouts {
            survivors += usize::from(shown[usize::from(layout)] != MINE);
            seen |= 1 << shown[usize::from(layout)];
        }
        ((seen & !(1 << MINE)).count_ones() > 1).then_some(survivors)
    }

    /// As [`wins`](Self::wins), if `spot` is revealed first.
    fn wins_after(
        &mut self,
        layouts: &[Layout],
        spot: usize,
        spots: &[usize],
        floor: usize,
    ) -> Option<usize> {
        self.budget.spend(4 * layouts.len())?;
        let shown = &self.shown[spot];
        let number = |layout: &Layout| shown[usize::from(*layout)];
        let mut survivors: SmallVec<[_; 64]> =
            layouts.iter().copied().filter(|layout| number(layout) != MINE).collect();
        survivors.sort_unstable_by_key(number);

        let mut bound = survivors.len();
        for outcome in survivors.chunk_by(|a, b| number(a) == number(b)) {
            let others = bound - outcome.len();
            bound = others + self.wins(outcome, spots, floor.saturating_sub(others))?;
            if bound <= floor {
                break;
            }
        }
        Some(bound)
    }
}

//! Regions that can be solved independently, and their layouts.

use super::Position;
use crate::games::minesweeper::solver::board::{Rule, Spot};
use crate::games::minesweeper::solver::count::{LayoutGraph, Weight};
use crate::games::minesweeper::solver::{Board, Budget, Mark};

/// Some spots of a region, as a bit for each index into [`Region::spots`].
pub type Mask = u128;

/// Unknown spots with a known number of mines and no unknown neighbour outside. No reveal elsewhere
/// gives information about them, so there is no reason to delay guessing in them.
pub struct Region<'a> {
    pub spots: Vec<Spot>,
    rules: Vec<&'a Rule>,
    mines: usize,
}

impl<'a> Region<'a> {
    /// The regions that have at most `max_layouts` and fit a [`Mask`]: first the isolated
    /// components, then the whole board.
    pub fn all(position: &'a Position, max_layouts: usize) -> impl Iterator<Item = Self> {
        let few =
            move |layouts: Weight| layouts.divided_by(Weight::ONE).round() <= max_layouts as f64;
        let parts = position.count.parts();
        let isolated = parts
            .filter(move |part| matches!(*part.layouts(), [layouts] if few(layouts)))
            .map(Self::of_part)
            .filter(|region| region.fits() && region.is_isolated(position.board));
        let whole = few(position.count.total()).then(|| Self::whole(position));
        isolated.chain(whole.filter(Self::fits))
    }

    fn of_part(part: &'a LayoutGraph) -> Self {
        let rules = part.component.rules.iter().collect();
        Self { spots: part.component.spots().collect(), rules, mines: part.min_mines() }
    }

    fn whole(position: &'a Position) -> Self {
        let components = || position.count.parts().map(|part| &part.component);
        let mut spots: Vec<_> = components().flat_map(|component| component.spots()).collect();
        let free: Vec<_> =
            position.board.spots_with(Mark::Unknown).filter(|spot| !spots.contains(spot)).collect();
        spots.extend(free);
        let rules = components().flat_map(|component| &component.rules).collect();
        Self { spots, rules, mines: position.count.mines() }
    }

    fn fits(&self) -> bool {
        self.spots.len() <= Mask::BITS as usize
    }

    fn is_isolated(&self, board: &Board) -> bool {
        let mut neighbours = self.spots.iter().flat_map(|&spot| board.unknown_around(spot));
        neighbours.all(|spot| self.spots.contains(&spot))
    }

    /// Those of `spots` that are in the region.
    pub fn mask(&self, spots: &[Spot]) -> Mask {
        let indices = (0..self.spots.len()).filter(|&index| spots.contains(&self.spots[index]));
        indices.fold(0, |mask, index| mask | 1 << index)
    }

    /// The mines of each layout, unless the budget runs out.
    pub fn layouts(&self, budget: &mut Budget) -> Option<Vec<Mask>> {
        let mut rules: Vec<_> =
            self.rules.iter().map(|rule| (self.mask(&rule.spots), rule.mines)).collect();
        rules.push((self.mask(&self.spots), self.mines));

        let mut layouts: Vec<Mask> = vec![0];
        for index in 0..self.spots.len() {
            budget.spend(8 * layouts.len())?;
            let bit = 1 << index;
            layouts = layouts.into_iter().flat_map(|layout| [layout, layout | bit]).collect();
            for &(spots, mines) in rules.iter().filter(|(spots, _)| spots & bit != 0) {
                let undecided = (spots >> index).count_ones() as usize - 1;
                let allowed = mines.saturating_sub(undecided)..=mines;
                layouts
                    .retain(|layout| allowed.contains(&((layout & spots).count_ones() as usize)));
            }
        }
        Some(layouts)
    }
}

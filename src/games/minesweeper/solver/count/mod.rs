//! Counts the layouts of mines that fit the clues.
//!
//! Each [`Component`] is counted alone, by its number of mines. The components then depend on each
//! other only through the mines that they leave to the *free* spots, which are in no rule.

mod component;
mod layout_graph;
mod rule_state;
mod weight;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::board::{Rule, Spot};
use super::{Board, Budget, Mark};
use crate::model::Rng;
pub use component::Component;
pub use layout_graph::LayoutGraph;
pub use weight::Weight;
use weight::{add_scaled, choose, dot};

/// The number of mine layouts of the unknown spots.
pub struct LayoutCount {
    parts: Vec<Rc<LayoutGraph>>,
    free: usize,
    mines: usize,
    /// The layout counts of the first 0, 1, 2… parts combined, indexed by mines above the minimum.
    prefixes: Vec<Vec<Weight>>,
    /// The layouts of the free spots that complete those of all parts, at the same index.
    completions: Vec<Weight>,
}

/// The chance of a mine in each unknown spot.
pub struct Chances<'a> {
    /// Spots that share a chance.
    pub groups: Vec<(&'a [Spot], f64)>,
    /// The chance for the spots that are in no rule, if there are any.
    pub free: Option<f64>,
}

impl LayoutCount {
    /// `None` if no layout fits or the budget runs out.
    pub fn of(board: &Board, budget: &mut Budget) -> Option<Self> {
        let unknown = board.spots_with(Mark::Unknown).count();
        let rules = board.rules()?;
        let rules: Vec<_> = rules.iter().collect();
        Self::new(Vec::new(), &rules, unknown, board.mines_left()?, budget)
            .filter(|count| !count.total().is_zero())
    }

    /// The layouts that also fit `assumed`, which may be none. Only the components that these rules
    /// touch are counted again. `None` if the budget runs out.
    pub fn assuming(&self, assumed: &[Rule], budget: &mut Budget) -> Option<Self> {
        let is_assumed = |spot| assumed.iter().any(|rule| rule.spots.contains(&spot));
        let mut kept = Vec::with_capacity(self.parts.len() + 1);
        let mut rules = Vec::new();
        let mut spots = self.free;
        for part in &self.parts {
            budget.spend(part.work())?;
            if part.component.spots().any(is_assumed) {
                rules.extend(&part.component.rules);
                spots += part.component.spots().count();
            } else {
                kept.push(Rc::clone(part));
            }
        }
        rules.extend(assumed);
        Self::new(kept, &rules, spots, self.mines, budget)
    }

    /// Adds the components of `rules` to `parts`. `spots` is the number of unknown spots outside
    /// `parts`.
    fn new(
        mut parts: Vec<Rc<LayoutGraph>>,
        rules: &[&Rule],
        spots: usize,
        mines: usize,
        budget: &mut Budget,
    ) -> Option<Self> {
        let mut free = spots;
        for component in Component::split(rules) {
            free -= component.spots().count();
            parts.push(Rc::new(LayoutGraph::new(component, budget)?));
        }

        let mut prefixes = Vec::with_capacity(parts.len() + 1);
        let mut joint = vec![Weight::ONE];
        for part in &parts {
            let layouts = part.layouts();
            budget.spend(joint.len() * layouts.len())?;
            let mut next = vec![Weight::ZERO; joint.len() + layouts.len().saturating_sub(1)];
            for (extra, &ways) in layouts.iter().enumerate() {
                add_scaled(&mut next[extra..], &joint, ways);
            }
            prefixes.push(joint);
            joint = next;
        }

        let mut completions = vec![Weight::ZERO; joint.len()];
        if let Some(spare) = mines.checked_sub(parts.iter().map(|part| part.min_mines()).sum()) {
            let max = spare.min(free);
            let mut ways = Weight::binomial(free, max);
            for (left, slot) in (0..=max).rev().zip(completions.iter_mut().skip(spare - max)) {
                *slot = ways;
                ways = ways * (left as f64 / (free - left + 1) as f64);
            }
        }
        prefixes.push(joint);
        Some(Self { parts, free, mines, prefixes, completions })
    }

    pub fn parts(&self) -> impl Iterator<Item = &LayoutGraph> {
        self.parts.iter().map(Rc::as_ref)
    }

    /// The mines in a layout.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// How many layouts there are.
    pub fn total(&self) -> Weight {
        dot(&self.prefixes[self.parts.len()], &self.completions)
    }

    /// Meaningless if there is no layout.
    pub fn chances(&self) -> Chances<'_> {
        let mut groups = Vec::with_capacity(self.parts().map(|p| p.component.groups.len()).sum());
        let mut backward = self.completions.clone();
        let mut outside = Vec::new();
        for (part, prefix) in self.parts.iter().zip(&self.prefixes).rev() {
            outside.clear();
            outside.extend((0..part.layouts().len()).map(|extra| dot(prefix, &backward[extra..])));
            let spots = part.component.groups.iter().map(|group| group.spots.as_slice());
            groups.extend(spots.zip(part.chances(&outside)));
            for extra in 0..prefix.len() {
                backward[extra] = dot(part.layouts(), &backward[extra..]);
            }
        }
        Chances { groups, free: (self.free > 0).then(|| self.free_chance()) }
    }

    /// The mines of one layout of the unknown spots of `board`, which this must have counted.
    pub fn draw(&self, board: &Board, rng: &mut Rng) -> Option<Vec<Spot>> {
        let joint = self.prefixes[self.parts.len()].iter().zip(&self.completions);
        let mut extra = choose(joint.map(|(&bound, &free)| bound * free).enumerate(), rng)?;
        let mut mines = Vec::with_capacity(self.mines);
        for (part, prefix) in self.parts.iter().zip(&self.prefixes).rev() {
            let with_earlier = |(own, &ways): (usize, &Weight)| {
                Some((own, ways * *prefix.get(extra.checked_sub(own)?)?))
            };
            let own = choose(part.layouts().iter().enumerate().filter_map(with_earlier), rng)?;
            mines.extend(part.draw(own, rng)?);
            extra -= own;
        }
        let bound: BTreeSet<_> = self.parts().flat_map(|part| part.component.spots()).collect();
        let mut free: Vec<_> =
            board.spots_with(Mark::Unknown).filter(|it| !bound.contains(it)).collect();
        rng.shuffle(&mut free);
        mines.extend(free);
        mines.truncate(self.mines);
        Some(mines)
    }

    fn free_chance(&self) -> f64 {
        let spare = self.mines.saturating_sub(self.parts().map(LayoutGraph::min_mines).sum());
        let joint = self.prefixes[self.parts.len()].iter().zip(&self.completions);
        let (mut mined, mut clear) = (Weight::ZERO, Weight::ZERO);
        for (left, (&bound, &free)) in (0..=spare).rev().zip(joint) {
            mined += bound * free * left as f64;
            clear += bound * free * self.free.saturating_sub(left) as f64;
        }
        mined.share_against(clear)
    }
}

impl Chances<'_> {
    /// A table in which only the entries of unknown spots have a meaning.
    pub fn by_spot(&self, board: &Board) -> Vec<f64> {
        let mut table = vec![self.free.unwrap_or_default(); board.size()];
        for &(spots, chance) in &self.groups {
            spots.iter().for_each(|&spot| table[spot] = chance);
        }
        table
    }
}

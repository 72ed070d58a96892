//! Counts the layouts of one component, as paths through a graph with a layer for each group.
//!
//! Partial layouts that leave the same [`RuleState`] share a node, so a long frontier costs little as
//! long as it is narrow.

use std::ops::Range;

use super::component::Component;
use super::rule_state::{RuleState, Slots};
use super::weight::{Weight, add_scaled, choose, dot};
use crate::games::minesweeper::solver::Budget;
use crate::games::minesweeper::solver::board::Spot;
use crate::model::Rng;

/// The maximum nodes in a layer, so that one complex component leaves some budget for the others.
const MAX_WIDTH: usize = 1 << 13;
/// The steps that it takes to find, sort and store an edge.
const EDGE_WORK: usize = 16;

/// The layouts of a component.
pub struct LayoutGraph {
    pub component: Component,
    nodes: Vec<Node>,
    /// Layer by layer.
    edges: Vec<Edge>,
    counts: Vec<Weight>,
    /// Where all paths end, unless there is none.
    end: Option<usize>,
}

struct Node {
    /// The fewest mines on a path to here.
    min_mines: usize,
    /// Where `counts` has the numbers of partial layouts with `min_mines` mines, one more, and so on.
    span: Range<usize>,
}

/// The choice of a number of mines for one group.
struct Edge {
    from: usize,
    /// The index in `counts` to which the first count of `from` is added.
    target: usize,
    group: usize,
    mines: usize,
}

impl LayoutGraph {
    /// Returns `None` if the component is too complex or the budget runs out.
    pub fn new(component: Component, budget: &mut Budget) -> Option<Self> {
        let capacity = 4 * component.groups.len();
        let mut nodes = Vec::with_capacity(capacity);
        let mut edges = Vec::with_capacity(capacity);
        let mut counts = Vec::with_capacity(2 * capacity);
        nodes.push(Node { min_mines: 0, span: 0..1 });
        counts.push(Weight::ONE);

        let mut slots = Slots::new(&component);
        let mut layer = vec![(0, RuleState::default())];
        let mut moves = Vec::new();
        for (index, group) in component.groups.iter().enumerate() {
            let step = slots.step(group).filter(|_| layer.len() <= MAX_WIDTH)?;
            moves.clear();
            for (from, state) in layer.drain(..) {
                moves.extend(step.choices(state).map(|(mines, state)| (state, from, mines)));
            }
            moves.sort_unstable();

            for arrivals in moves.chunk_by(|a, b| a.0 == b.0) {
                let (mut min_mines, mut beyond) = (usize::MAX, 0);
                for &(_, from, mines) in arrivals {
                    min_mines = min_mines.min(nodes[from].min_mines + mines);
                    beyond = beyond.max(nodes[from].min_mines + mines + nodes[from].span.len());
                }
                budget.spend(arrivals.len() * (EDGE_WORK + 3 * (beyond - min_mines)))?;

                let span = counts.len()..counts.len() + beyond - min_mines;
                counts.resize(span.end, Weight::ZERO);
                let (earlier, sums) = counts.split_at_mut(span.start);
                for &(_, from, mines) in arrivals {
                    let extra = nodes[from].min_mines + mines - min_mines;
                    let ways = Weight::binomial(group.spots.len(), mines);
                    add_scaled(&mut sums[extra..], &earlier[nodes[from].span.clone()], ways);
                    edges.push(Edge { from, target: span.start + extra, group: index, mines });
                }
                layer.push((nodes.len(), arrivals[0].0));
                nodes.push(Node { min_mines, span });
            }
        }
        let end = layer.first().map(|&(node, _)| node);
        Some(Self { component, nodes, edges, counts, end })
    }

    /// The fewest mines in a layout.
    pub fn min_mines(&self) -> usize {
        self.end.map_or(0, |end| self.nodes[end].min_mines)
    }

    /// The numbers of layouts with the fewest mines, one more, and so on. Empty if there is none.
    pub fn layouts(&self) -> &[Weight] {
        self.end.map_or(&[], |end| &self.counts[self.nodes[end].span.clone()])
    }

    /// The mines of one of the [`layouts`](Self::layouts) at `index`, each equally likely.
    pub fn draw(&self, index: usize, rng: &mut Rng) -> Option<Vec<Spot>> {
        let (mut at, mut mines) = (self.nodes[self.end?].span.start + index, Vec::new());
        for layer in self.edges.chunk_by(|a, b| a.group == b.group).rev() {
            let mut spots = self.component.groups[layer[0].group].spots.clone();
            let way_here = |edge: &Edge| {
                let from = self.nodes[edge.from].span.clone().nth(at.checked_sub(edge.target)?)?;
                Some((
                    (from, edge.mines),
                    self.counts[from] * Weight::binomial(spots.len(), edge.mines),
                ))
            };
            let (from, count) = choose(layer.iter().filter_map(way_here), rng)?;
            rng.shuffle(&mut spots);
            mines.extend(&spots[..count]);
            at = from;
        }
        Some(mines)
    }

    /// About how many steps [`chances`](Self::chances) takes.
    pub fn work(&self) -> usize {
        self.counts.len() + self.edges.len()
    }

    /// The chance of a mine in a spot of each group, if each of [`layouts`](Self::layouts) counts
    /// as often as `outside` says at the same index.
    pub fn chances(&self, outside: &[Weight]) -> impl Iterator<Item = f64> + use<> {
        let groups = &self.component.groups;
        let mut backward = vec![Weight::ZERO; self.counts.len()];
        backward[self.counts.len() - outside.len()..].copy_from_slice(outside);

        let mut tallies = vec![(Weight::ZERO, Weight::ZERO); groups.len()];
        for edge in self.edges.iter().rev() {
            let size = groups[edge.group].spots.len();
            let ways = Weight::binomial(size, edge.mines);
            let span = self.nodes[edge.from].span.clone();
            let (earlier, later) = backward.split_at_mut(edge.target);
            add_scaled(&mut earlier[span.clone()], later, ways);

            let through = dot(&self.counts[span], later) * ways;
            let (mined, clear) = &mut tallies[edge.group];
            *mined += through * edge.mines as f64;
            *clear += through * (size - edge.mines) as f64;
        }
        tallies.into_iter().map(|(mined, clear)| mined.share_against(clear))
    }
}

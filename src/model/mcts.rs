//! Monte Carlo tree search over information sets. Each simulation draws the hidden state anew, walks
//! one shared tree by UCB1, adds a node, and plays on to the end.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Agent, Context, Ranking, Rng, Sample, Seat, SetupError, Standing, Verdict, Viewer};

const EXPLORATION: f64 = 0.7;
/// A playout that is longer counts as a draw.
const MAX_PLAYOUT: usize = 2000;
/// How much of a match's value is its result. The rest is its rank, or with one seat its score.
const RESULT_WEIGHT: f64 = 0.8;

/// Settings of the `mcts` agent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MctsSettings {
    /// Number of matches simulated per action, 1 to 1000000.
    simulations: u32,
}

impl Default for MctsSettings {
    fn default() -> Self {
        Self { simulations: 1000 }
    }
}

pub struct Mcts {
    simulations: u32,
}

impl Mcts {
    pub const NAME: &str = "mcts";

    pub fn new(MctsSettings { simulations }: MctsSettings) -> Result<Self, SetupError> {
        SetupError::check_range("simulations", simulations, 1..=1_000_000)?;
        Ok(Self { simulations })
    }

    fn search<G: Sample>(&self, view: &G::View, context: &mut Context) -> Option<G::Action> {
        let (seat, options) = context.seating::<G>()?;
        let playouts = Context::new(Rng::new(context.rng().next_u64()));
        let seats = G::seat_count(view);
        let scores = G::new(&options, seats, Rng::new(0)).ok()?.score_range();
        let mut tree = Tree::<G> { nodes: Vec::new(), top: Vec::new(), seat, scores, playouts };
        for _ in 0..self.simulations {
            if context.should_stop() {
                break;
            }
            tree.simulate(G::sample(&options, view, context.rng()).ok()?);
        }
        let top = tree.top.iter().map(|&index| &tree.nodes[index]);
        let best = top.max_by(|a, b| a.visits.cmp(&b.visits).then(a.total.total_cmp(&b.total)))?;
        let (visits, value) = (best.visits, best.total / f64::from(best.visits));
        context
            .note(format_args!("{visits} of {} simulations, worth {value:.2}", self.simulations));
        Some(best.action.clone())
    }
}

impl<G: Sample> Agent<G> for Mcts {
    /// Where the view cannot be sampled, it plays as in a playout.
    fn act(&mut self, view: &G::View, context: &mut Context) -> G::Action {
        self.search::<G>(view, context).unwrap_or_else(|| G::playout_action(view, context))
    }
}

struct Tree<G: Sample> {
    nodes: Vec<Node<G::Action>>,
    /// The nodes of the searching seat's own next action.
    top: Vec<usize>,
    seat: Seat,
    scores: RangeInclusive<i64>,
    playouts: Context,
}

struct Node<A> {
    seat: Seat,
    action: A,
    children: Vec<usize>,
    visits: u32,
    /// How often its action was legal when its parent was visited.
    chances: u32,
    /// The sum of its simulations' values, for `seat`.
    total: f64,
}

impl<G: Sample> Tree<G> {
    fn simulate(&mut self, mut game: G) {
        let (mut path, mut is_in_tree) = (Vec::new(), true);
        for step in 0..MAX_PLAYOUT {
            let next = if step == 0 { Some(self.seat) } else { game.to_act().iter().next() };
            let Some(seat) = next else { break };
            let view = game.view(Viewer::Seat(seat));
            let mut action = G::playout_action(&view, &mut self.playouts);
            if is_in_tree {
                let node = self.descend(path.last().copied(), seat, &view, action);
                (action, is_in_tree) =
                    (self.nodes[node].action.clone(), self.nodes[node].visits > 0);
                path.push(node);
            }
            if game.apply(seat, &action).is_err() {
                break;
            }
        }
        let standings = game.standings();
        for index in path {
            let all = standings.as_ref().map(|standings| standings.as_slice());
            let value = all.map_or(0.5, |all| self.value(all, self.nodes[index].seat));
            self.nodes[index].visits += 1;
            self.nodes[index].total += value;
        }
    }

    /// A new child of `parent` if the `suggested` action has none, and otherwise the best legal one.
    fn descend(
        &mut self,
        parent: Option<usize>,
        seat: Seat,
        view: &G::View,
        suggested: G::Action,
    ) -> usize {
        let Self { nodes, top, .. } = self;
        let mut children = std::mem::take(parent.map_or(&mut *top, |it| &mut nodes[it].children));
        let (mut best, mut is_known) = (None, false);
        for &index in &children {
            let node = &mut nodes[index];
            if node.seat != seat || G::check(view, &node.action).is_err() {
                continue;
            }
            node.chances += 1;
            is_known |= node.action == suggested;
            let visits = f64::from(node.visits);
            let bound = node.total / visits + EXPLORATION * (ln(node.chances) / visits).sqrt();
            best = best.filter(|&(_, highest)| highest >= bound).or(Some((index, bound)));
        }
        let chosen = best.filter(|_| is_known).map_or(nodes.len(), |(index, _)| index);
        if chosen == nodes.len() {
            let action = suggested;
            nodes.push(Node {
                seat,
                action,
                children: Vec::new(),
                visits: 0,
                chances: 1,
                total: 0.0,
            });
            children.push(chosen);
        }
        *parent.map_or(top, |it| &mut nodes[it].children) = children;
        chosen
    }

    /// From 0 to 1.
    fn value(&self, all: &[Standing], seat: Seat) -> f64 {
        let own = all[seat.index()];
        let result = match own.result {
            Verdict::Win => 1.0,
            Verdict::Draw => {
                1.0 / all.iter().filter(|it| it.rank == own.rank).count().max(2) as f64
            }
            Verdict::Loss => 0.0,
        };
        if all.len() > 1 {
            let rank = (all.len() - own.rank) as f64 / (all.len() - 1) as f64;
            return RESULT_WEIGHT * result + (1.0 - RESULT_WEIGHT) * rank;
        }
        let (low, high) = (*self.scores.start() as f64, *self.scores.end() as f64);
        let share = (own.score as f64 - low) / (high - low).max(1.0);
        match G::SCORE_RANKING {
            Ranking::Higher => result.midpoint(share),
            Ranking::Lower => result.midpoint(1.0 - share),
            Ranking::Unranked => result,
        }
    }
}

/// Near enough for UCB1. Unlike `f64::ln`, it is the same on every platform.
fn ln(count: u32) -> f64 {
    let whole = count.ilog2();
    (f64::from(whole) + f64::from(count) / f64::from(1_u32 << whole) - 1.0) * std::f64::consts::LN_2
}

use std::collections::BTreeMap;

use super::Record;
use super::matrix::Matrix;
use super::sample::{Pair, PairRecords};

/// The sums from which ratings are fitted. It grows with the sets of agents that have played,
/// not with the number of samples.
#[derive(Clone, Debug)]
pub struct Crosstable {
    agents: usize,
    records: PairRecords,
    groups: BTreeMap<GamesPerPair, SampleGroup>,
}

/// How many games each pair played in a sample.
type GamesPerPair = Vec<(Pair, u64)>;

/// Samples with the same games per pair, and therefore the same expected points.
#[derive(Clone, Debug)]
struct SampleGroup {
    samples: u64,
    agents: Vec<usize>,
    /// The sum over samples of each agent's half points.
    sums: Vec<u64>,
    /// The sum over samples of the product of two agents' half points, row by row.
    products: Vec<u64>,
}

impl Crosstable {
    pub fn new(agents: usize) -> Self {
        Self { agents, records: PairRecords::new(), groups: BTreeMap::new() }
    }

    pub fn agents(&self) -> usize {
        self.agents
    }

    pub fn add(&mut self, pair_records: &PairRecords) {
        let mut half_points = BTreeMap::<usize, u64>::new();
        for (&(first, second), &record) in pair_records {
            *self.records.entry((first, second)).or_default() += record;
            *half_points.entry(first).or_default() += record.half_points();
            *half_points.entry(second).or_default() += record.reversed().half_points();
        }
        let games_per_pair =
            pair_records.iter().map(|(&pair, record)| (pair, record.games())).collect();
        let group = self.groups.entry(games_per_pair);
        let group =
            group.or_insert_with(|| SampleGroup::new(half_points.keys().copied().collect()));
        group.add(&half_points.into_values().collect::<Vec<_>>());
    }

    /// The pairs that have played.
    pub fn records(&self) -> &PairRecords {
        &self.records
    }

    pub fn record(&self, agent: usize, opponent: usize) -> Record {
        let pair = (agent.min(opponent), agent.max(opponent));
        let record = self.records.get(&pair).copied().unwrap_or_default();
        if agent < opponent { record } else { record.reversed() }
    }

    /// The most points that an agent can score in an average sample, or 1 if there are no samples.
    pub fn points_per_sample(&self) -> f64 {
        let games: u64 = self.records.values().map(|record| record.games()).sum();
        let entries = |group: &SampleGroup| group.samples * group.agents.len() as u64;
        match self.groups.values().map(entries).sum() {
            0_u64 => 1.0,
            entries => (2 * games) as f64 / entries as f64,
        }
    }

    /// The sum over samples of `r rᵀ`, where `r` is each agent's points minus its expected points.
    /// `share` gives one agent's expected points in a game against another.
    pub fn scatter(&self, share: impl Fn(usize, usize) -> f64) -> Matrix {
        let mut scatter = Matrix::zero(self.agents);
        let mut expected = vec![0.0; self.agents];
        for (games_per_pair, group) in &self.groups {
            for &agent in &group.agents {
                expected[agent] = 0.0;
            }
            for &((first, second), games) in games_per_pair {
                expected[first] += games as f64 * share(first, second);
                expected[second] += games as f64 * share(second, first);
            }
            group.add_scatter(&expected, &mut scatter);
        }
        scatter
    }
}

impl SampleGroup {
    fn new(agents: Vec<usize>) -> Self {
        let size = agents.len();
        Self { samples: 0, agents, sums: vec![0; size], products: vec![0; size * size] }
    }

    fn add(&mut self, half_points: &[u64]) {
        self.samples += 1;
        for (row, own) in half_points.iter().enumerate() {
            self.sums[row] += own;
            for (column, other) in half_points.iter().enumerate() {
                self.products[row * half_points.len() + column] += own * other;
            }
        }
    }

    fn add_scatter(&self, expected: &[f64], scatter: &mut Matrix) {
        let points = |index: usize| self.sums[index] as f64 / 2.0;
        for (row, &own) in self.agents.iter().enumerate() {
            for (column, &other) in self.agents.iter().enumerate() {
                let product = self.products[row * self.agents.len() + column] as f64 / 4.0;
                scatter[(own, other)] +=
                    product - points(row) * expected[other] - points(column) * expected[own]
                        + self.samples as f64 * expected[own] * expected[other];
            }
        }
    }
}

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::crosstable::Crosstable;
use super::ratings::Rating;
use super::sprt::Sprt;
use super::standing::Tally;
use super::{AgentStanding, Bounds, Comparison, Placing, Record, TestResult, ratings};

/// The running totals of an arena's results. Individual matches are not stored.
#[derive(Clone, Debug)]
pub struct Ledger {
    names: Vec<String>,
    comparison: Comparison,
    tallies: Vec<Tally>,
    crosstable: Crosstable,
    sprt: Sprt,
    anchor: Option<usize>,
    scores: RangeInclusive<i64>,
    /// Fitted when first asked for after a change.
    ratings: OnceLock<Vec<Rating>>,
}

impl Ledger {
    /// Starts with no results for the agents called `names`.
    pub fn new(names: Vec<String>, comparison: Comparison) -> Self {
        Self {
            tallies: vec![Tally::default(); names.len()],
            crosstable: Crosstable::new(names.len()),
            sprt: Sprt::default(),
            anchor: None,
            scores: i64::MIN..=i64::MAX,
            ratings: OnceLock::new(),
            names,
            comparison,
        }
    }

    /// Ratings are leads over `anchor`, if there is one.
    #[must_use]
    pub fn anchored(self, anchor: Option<usize>) -> Self {
        Self { anchor, ratings: OnceLock::new(), ..self }
    }

    /// The interval of a mean score stays within `scores`.
    #[must_use]
    pub fn with_scores(self, scores: RangeInclusive<i64>) -> Self {
        Self { scores, ..self }
    }

    pub fn anchor(&self) -> Option<usize> {
        self.anchor
    }

    pub fn comparison(&self) -> Comparison {
        self.comparison
    }

    /// Adds all the matches of one seed. Samples must be independent of each other.
    ///
    /// # Panics
    ///
    /// If a placing's agent is not an index into the names.
    pub fn add(&mut self, sample: &[Vec<Placing>]) {
        self.ratings.take();
        let mut placings = sample.concat();
        placings.sort_unstable_by_key(|placing| placing.agent);
        for own in placings.chunk_by(|left, right| left.agent == right.agent) {
            self.tallies[own[0].agent].add(own);
        }
        let pair_records = self.comparison.pair_records(sample);
        self.crosstable.add(&pair_records);
        if let Some(&record) = pair_records.get(&(0, 1)) {
            self.sprt.add(record);
        }
    }

    /// Every agent's standing, in the order of the names.
    pub fn standings(&self) -> Vec<AgentStanding> {
        let ratings = self.ratings.get_or_init(|| ratings::fit(&self.crosstable, self.anchor));
        let agents = self.names.iter().zip(&self.tallies).zip(ratings);
        agents.map(|((name, tally), &rating)| tally.standing(name, rating, &self.scores)).collect()
    }

    /// How often `agent` placed above, level with and below `opponent`.
    pub fn head_to_head(&self, agent: usize, opponent: usize) -> Record {
        self.crosstable.record(agent, opponent)
    }

    /// The sequential test of the first agent against the second, cheap enough for every sample.
    pub fn sprt(&self, bounds: Bounds) -> TestResult {
        self.sprt.decide(bounds)
    }
}

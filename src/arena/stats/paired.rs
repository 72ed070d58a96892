//! Differences between agents that played the same seeds against the same opponents. The luck of a
//! seed is in both results, and so drops out.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::ratio::Ratio;
use super::sample::Pair;
use super::{Comparison, Interval, Placing, Record};
use crate::model::{Ranking, Verdict};

/// What two agents are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The share of the points against all opponents.
    Points,
    WinRate,
    /// The mean score, of which less is better.
    LowScore,
    HighScore,
}

/// How much better one agent is than another. It is positive for the better, by any measure.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub measure: Measure,
    pub mean: f64,
    pub interval: Interval,
}

/// The agents of one sweep, or the two of a tournament for one seat.
#[derive(Clone, Debug)]
pub struct Paired {
    comparison: Comparison,
    agents: Vec<usize>,
    /// By round and then like `agents`, until they are added to `differences`.
    open: BTreeMap<u32, Vec<Totals>>,
    differences: BTreeMap<Pair, Differences>,
}

/// One agent's results with one seed.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    matches: u64,
    wins: i128,
    score: i128,
    against_others: Record,
}

#[derive(Clone, Copy, Debug, Default)]
struct Differences {
    points: Ratio,
    wins: Ratio,
    score: Ratio,
    do_wins_differ: bool,
}

impl Paired {
    /// `agents` are in ascending order.
    pub fn new(agents: Vec<usize>, comparison: Comparison) -> Self {
        Self { comparison, agents, open: BTreeMap::new(), differences: BTreeMap::new() }
    }

    pub fn agents(&self) -> &[usize] {
        &self.agents
    }

    /// With one seat, `sample` is the whole round. Otherwise it is one set's part of it.
    pub fn add(&mut self, round: u32, sample: &[Vec<Placing>]) {
        let totals = self.open.entry(round);
        let totals = totals.or_insert_with(|| vec![Totals::default(); self.agents.len()]);
        for seats in sample {
            for own in seats {
                let Ok(index) = self.agents.binary_search(&own.agent) else { continue };
                let totals = &mut totals[index];
                totals.matches += 1;
                totals.wins += i128::from(own.result == Verdict::Win);
                totals.score += i128::from(own.score);
                for other in seats.iter().filter(|other| other.agent != own.agent) {
                    totals.against_others.count(self.comparison.result(own, other));
                }
            }
        }
        if self.comparison != Comparison::Rivals {
            self.close();
        }
    }

    /// Counts the rounds so far, for each two agents that have played all their matches in them.
    pub fn close(&mut self) {
        let rounds = std::mem::take(&mut self.open);
        let all = rounds.values().flatten().map(|it| it.matches).max().unwrap_or(0).max(1);
        for totals in rounds.into_values() {
            let complete = self.agents.iter().zip(&totals).filter(|(_, it)| it.matches == all);
            for [(&first, own), (&second, other)] in complete.array_combinations() {
                self.differences.entry((first, second)).or_default().add(own, other);
            }
        }
    }

    /// None if the two share no round. With one seat they are compared by their wins or, if they
    /// won the same seeds, by their scores.
    pub fn lead(&self, agent: usize, other: usize) -> Option<Lead> {
        let differences = self.differences.get(&(agent.min(other), agent.max(other)))?;
        let (measure, ratio) = match (self.comparison, differences.do_wins_differ) {
            (Comparison::Rivals, _) => (Measure::Points, differences.points),
            (Comparison::Solo(Ranking::Lower), false) => (Measure::LowScore, differences.score),
            (Comparison::Solo(Ranking::Higher), false) => (Measure::HighScore, differences.score),
            (Comparison::Solo(_), _) => (Measure::WinRate, differences.wins),
        };
        let (mut mean, mut interval) = (ratio.mean(), ratio.mean_interval());
        if matches!(measure, Measure::Points | Measure::WinRate) {
            interval = interval.within(-1.0, 1.0);
        }
        if (agent > other) != (measure == Measure::LowScore) {
            (mean, interval) = (-mean, interval.negated());
        }
        Some(Lead { measure, mean, interval })
    }
}

impl Differences {
    fn add(&mut self, own: &Totals, other: &Totals) {
        let [own_points, other_points] =
            [own, other].map(|it| i128::from(it.against_others.half_points()));
        self.points.add(own_points - other_points, 2 * own.against_others.games());
        self.wins.add(own.wins - other.wins, own.matches);
        self.score.add(own.score - other.score, own.matches);
        self.do_wins_differ |= own.wins != other.wins;
    }
}

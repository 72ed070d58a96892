use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Record;
use crate::model::{Ranking, Verdict};

/// One seat of one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// The agent in the seat, as an index into the agents' names.
    pub agent: usize,
    /// Won, drawn or lost.
    pub result: Verdict,
    /// From 1; ranks go 1, 1, 3 on a tie.
    pub rank: usize,
    /// The score, as the game defines it.
    pub score: i64,
    /// Whether it left the match early.
    pub forfeited: bool,
}

/// How the agents of a sample are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The seats of each match are compared pairwise, by rank.
    Rivals,
    /// Each agent plays the seed alone. They are compared by result, then by any ranked score.
    Solo(Ranking),
}

/// Two agents, the lower index first.
pub type Pair = (usize, usize);

/// Within one sample, the record of each pair's first agent against its second.
pub type PairRecords = BTreeMap<Pair, Record>;

impl Comparison {
    pub(super) fn pair_records(self, sample: &[Vec<Placing>]) -> PairRecords {
        let mut pair_records = PairRecords::new();
        let mut compare = |placings: &[Placing]| {
            for first in placings {
                for second in placings.iter().filter(|second| first.agent < second.agent) {
                    let record = pair_records.entry((first.agent, second.agent)).or_default();
                    record.count(self.result(first, second));
                }
            }
        };
        match self {
            Self::Rivals => sample.iter().for_each(|seats| compare(seats)),
            Self::Solo(_) => compare(&sample.concat()),
        }
        pair_records
    }

    pub(super) fn result(self, own: &Placing, other: &Placing) -> Verdict {
        let order = match self {
            Self::Rivals => other.rank.cmp(&own.rank),
            Self::Solo(ranking) => {
                result_order(own.result).cmp(&result_order(other.result)).then(match ranking {
                    Ranking::Unranked => Ordering::Equal,
                    Ranking::Higher => own.score.cmp(&other.score),
                    Ranking::Lower => other.score.cmp(&own.score),
                })
            }
        };
        match order {
            Ordering::Greater => Verdict::Win,
            Ordering::Equal => Verdict::Draw,
            Ordering::Less => Verdict::Loss,
        }
    }
}

fn result_order(result: Verdict) -> u8 {
    match result {
        Verdict::Win => 2,
        Verdict::Draw => 1,
        Verdict::Loss => 0,
    }
}

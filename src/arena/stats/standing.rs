use std::ops::RangeInclusive;

use serde::Serialize;

use super::ratings::Rating;
use super::ratio::Ratio;
use super::{Interval, Placing, Record};

/// One agent's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AgentStanding {
    /// Its name in the arena.
    pub name: String,
    /// The matches that it played.
    pub games: u64,
    /// The matches that it won.
    pub wins: u64,
    /// The matches that it drew.
    pub draws: u64,
    /// The matches that it lost.
    pub losses: u64,
    /// The matches that it left early, which also count as wins, draws or losses.
    pub forfeits: u64,
    /// Wins per match. Draws do not count as wins.
    pub win_rate: f64,
    /// The interval of `win_rate`.
    pub win_rate_ci: Interval,
    /// The mean score per match.
    pub mean_score: f64,
    /// The interval of `mean_score`.
    pub mean_score_ci: Interval,
    /// Its Elo rating. The anchor's is 0, or else the average is.
    pub elo: f64,
    /// The interval of `elo`.
    pub elo_ci: Interval,
}

/// The sums behind one agent's standing.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    record: Record,
    forfeits: u64,
    wins: Ratio,
    score: Ratio,
}

impl Tally {
    /// Adds the agent's seats in one sample.
    pub fn add(&mut self, placings: &[Placing]) {
        let mut record = Record::default();
        let mut score = 0;
        for placing in placings {
            record.count(placing.result);
            score += i128::from(placing.score);
            self.forfeits += u64::from(placing.forfeited);
        }
        self.record += record;
        self.wins.add(record.wins.into(), record.games());
        self.score.add(score, record.games());
    }

    pub fn standing(
        &self,
        name: &str,
        rating: Rating,
        scores: &RangeInclusive<i64>,
    ) -> AgentStanding {
        let mean = self.score.mean();
        let (min, max) = (mean.min(*scores.start() as f64), mean.max(*scores.end() as f64));
        AgentStanding {
            name: name.to_owned(),
            games: self.record.games(),
            wins: self.record.wins,
            draws: self.record.draws,
            losses: self.record.losses,
            forfeits: self.forfeits,
            win_rate: self.wins.mean(),
            win_rate_ci: self.wins.rate_interval(),
            mean_score: mean,
            mean_score_ci: self.score.mean_interval().within(min, max),
            elo: rating.elo,
            elo_ci: rating.interval,
        }
    }
}

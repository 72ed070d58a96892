use std::ops::AddAssign;

use crate::model::Verdict;

/// Counts of results, from one side's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    /// Worth a point each.
    pub wins: u64,
    /// Worth half a point each.
    pub draws: u64,
    /// Worth nothing.
    pub losses: u64,
}

impl Record {
    /// The share of the points that this side took, if there were any.
    pub fn share(self) -> Option<f64> {
        (self.games() > 0).then(|| self.half_points() as f64 / (2 * self.games()) as f64)
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn half_points(self) -> u64 {
        2 * self.wins + self.draws
    }

    /// The other side's record.
    pub(super) fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }

    pub fn count(&mut self, result: Verdict) {
        match result {
            Verdict::Win => self.wins += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Loss => self.losses += 1,
        }
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::Attempt;
use crate::model::Verdict;

/// The records of one challenge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub played: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The wins since the last draw or loss.
    pub streak: u32,
    pub best_streak: u32,
    #[serde(rename = "best_ms", serialize_with = "as_ms")]
    pub best_time: Option<Duration>,
}

impl Tally {
    pub fn add(&mut self, attempt: &Attempt) {
        self.played += 1;
        match attempt.result {
            Verdict::Win => self.wins += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Loss => self.losses += 1,
        }
        if attempt.result != Verdict::Win {
            self.streak = 0;
        } else if attempt.no_record.is_none() {
            self.streak += 1;
            self.best_streak = self.best_streak.max(self.streak);
            self.best_time = self.best_time.into_iter().chain(attempt.time).min();
        }
    }
}

impl<'a> FromIterator<&'a Attempt> for Tally {
    fn from_iter<T: IntoIterator<Item = &'a Attempt>>(attempts: T) -> Self {
        let mut tally = Self::default();
        for attempt in attempts {
            tally.add(attempt);
        }
        tally
    }
}

fn as_ms<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| u64::try_from(time.as_millis()).unwrap_or(u64::MAX)).serialize(serializer)
}

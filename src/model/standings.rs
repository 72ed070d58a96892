use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One seat's result in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It won.
    Win,
    /// It shared the first place, or nobody won.
    Draw,
    /// It lost.
    Loss,
}

/// How scores break a tie between single-player matches with the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// Scores are not compared.
    Unranked,
    /// The higher score is better.
    Higher,
    /// The lower score is better.
    Lower,
}

/// One seat's place in a decided match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standing {
    /// Won, drawn or lost.
    pub result: Verdict,
    /// From 1; ranks go 1, 1, 3 on a tie.
    pub rank: usize,
    /// The score, as the game defines it.
    pub score: i64,
}

/// The places of all seats in a decided match, in seat order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings(Vec<Standing>);

impl Standings {
    /// Ranks opposing seats, given each one's merit (any sort key) and score. The highest merit
    /// wins, or draws if it is shared, and the others lose.
    pub fn by_merit<M: Ord>(seats: impl IntoIterator<Item = (M, i64)>) -> Self {
        let seats: Vec<_> = seats.into_iter().collect();
        let standing = |(merit, score): &(M, i64)| {
            let better = seats.iter().filter(|(other, _)| other > merit).count();
            let equal = seats.iter().filter(|(other, _)| other == merit).count();
            let result = match (better, equal) {
                (0, 1) => Verdict::Win,
                (0, _) => Verdict::Draw,
                _ => Verdict::Loss,
            };
            Standing { result, rank: better + 1, score: *score }
        };
        Self(seats.iter().map(standing).collect())
    }

    /// Ranks a single seat, or cooperating seats, given each one's result and score.
    pub fn by_result(seats: impl IntoIterator<Item = (Verdict, i64)>) -> Self {
        let seats: Vec<_> = seats.into_iter().collect();
        let merit = |result| (result == Verdict::Win, result == Verdict::Draw);
        let Self(ranked) =
            Self::by_merit(seats.iter().map(|&(result, score)| (merit(result), score)));
        Self(
            ranked
                .into_iter()
                .zip(seats)
                .map(|(it, (result, _))| Standing { result, ..it })
                .collect(),
        )
    }

    /// Each seat's place, in seat order.
    pub fn as_slice(&self) -> &[Standing] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    fn places(merits: [u8; 3]) -> Vec<(Verdict, usize)> {
        let standings = Standings::by_merit(merits.map(|merit| (merit, 0)));
        standings.0.iter().map(|seat| (seat.result, seat.rank)).collect()
    }

    #[test]
    fn ties_share_a_rank_and_skip_the_next() {
        assert_eq!(places([5, 5, 1]), [(Draw, 1), (Draw, 1), (Loss, 3)]);
        assert_eq!(places([1, 9, 1]), [(Loss, 2), (Win, 1), (Loss, 2)]);
    }
}

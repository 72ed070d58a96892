use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Seat, Standing, Standings};

/// Why a seat left a match early.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Forfeit {
    Resigned,
    Timeout,
    Illegal,
    Crash,
    Disconnected,
}

impl Forfeit {
    pub(crate) const ALL: [Self; 5] =
        [Self::Resigned, Self::Timeout, Self::Illegal, Self::Crash, Self::Disconnected];

    /// The name used in results and journals.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resigned => "resigned",
            Self::Timeout => "timeout",
            Self::Illegal => "illegal",
            Self::Crash => "crash",
            Self::Disconnected => "disconnected",
        }
    }

    /// A phrase to put after the player's name.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Resigned => "resigned",
            Self::Timeout => "ran out of time",
            Self::Illegal => "played an illegal action",
            Self::Crash => "crashed",
            Self::Disconnected => "was disconnected",
        }
    }
}

/// One seat's entry in an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatOutcome {
    #[serde(flatten)]
    pub standing: Standing,
    pub forfeit: Option<Forfeit>,
}

/// How a match ended: the game's standings and the referee's forfeits, in seat order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome(Vec<SeatOutcome>);

impl Outcome {
    pub fn new(standings: &Standings, forfeits: impl IntoIterator<Item = Option<Forfeit>>) -> Self {
        let seats = standings.as_slice().iter().zip(forfeits);
        Self(seats.map(|(&standing, forfeit)| SeatOutcome { standing, forfeit }).collect())
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &SeatOutcome)> {
        Seat::all(Seat::LIMIT).zip(&self.0)
    }
}

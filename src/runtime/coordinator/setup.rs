use crate::journal::{Journal, MatchId};
use crate::runtime::{MatchPolicy, MatchState, Owner, SeatPlan};

/// All that a match starts from.
pub struct MatchSetup {
    pub id: MatchId,
    pub state: MatchState,
    pub seats: Vec<SeatPlan>,
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    pub owner: Option<Owner>,
}

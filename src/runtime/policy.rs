//! The policies that a coordinator follows. It never learns what kind of player has a seat.

use std::time::Duration;

use crate::journal::SeatRecord;

/// How a match is run.
#[derive(Clone, Copy, Debug)]
pub struct MatchPolicy {
    pub order: Order,
    pub absence: Absence,
    /// The least time between actions, or between ticks in lockstep, so that people can follow them.
    pub pace: Option<Duration>,
    pub lockstep: Lockstep,
    /// How long it waits for its seats to be filled before it expires.
    pub fill_timeout: Option<Duration>,
}

/// Whose answer applies first when several seats are prompted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Whoever answers first.
    Arrival,
    /// The oldest prompt, then the lowest seat, so that the timing of agents decides nothing.
    Seat,
}

/// When the ticks of a real-time game wait for every seat's answer, in place of a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lockstep {
    Never,
    /// Always, and no faster than real time while the match has a spectator.
    PacedIfWatched,
    Always,
}

impl Lockstep {
    /// Unless it is required, only a match with people at its seats runs on the timer.
    pub fn of(is_required: bool, has_people: bool) -> Self {
        match (is_required, has_people) {
            (true, _) => Self::Always,
            (false, true) => Self::Never,
            (false, false) => Self::PacedIfWatched,
        }
    }
}

/// What becomes of a seat whose player is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// Its clock stops, and it forfeits only when another seat claims the win.
    Claimable,
    /// Its clock runs on, and it forfeits after this long.
    ForfeitAfter(Duration),
}

/// How one seat starts out.
#[derive(Clone, Debug)]
pub struct SeatPlan {
    pub record: SeatRecord,
    pub on_illegal: OnIllegal,
    /// Whether saving the match also saves the time spent on its open prompt, for its records.
    pub saves_time: bool,
}

/// What an illegal action costs a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnIllegal {
    Reject,
    Forfeit,
}

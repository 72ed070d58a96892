//! One match: the coordinator that referees it, and the board that holds its state.

mod board;
mod clock;
mod coordinator;
mod counters;
mod executor;
mod from_player;
mod mailbox;
mod match_state;
mod owner;
mod panic;
mod participants;
mod policy;
mod seat_state;
#[cfg(test)]
mod tests;
mod timer;
mod to_player;

pub use coordinator::{Coordinator, Setup};
pub use executor::executor;
pub use from_player::{
    CoordinatorHandle, Explainer, FromPlayer, InvalidAction, JoinKind, JoinMatch, Request,
    SessionId, Subscription,
};
pub use mailbox::mailbox;
pub use match_state::{Cue, MatchState, Replayed};
pub use owner::{ActionCounter, Control, End, MatchEvent, Owner, Report};
pub use panic::{Panic, catch_panic, is_catching_panics};
pub use policy::{Absence, Lockstep, MatchPolicy, OnIllegal, Order, SeatPlan};
pub use to_player::{
    Activity, LeaveReason, LinkStatus, Over, Prompt, RejectReason, Rejected, Seated, ToPlayer,
    Update,
};

//! One running match: the coordinator that referees it, the board that holds its state, and the
//! messages between the coordinator and its players.

mod action_times;
mod board;
mod board_actor;
mod channel;
mod command;
mod coordinator;
mod counters;
mod executor;
mod from_player;
mod handle;
mod match_state;
mod metrics;
mod owner;
mod panic;
mod policy;
mod report;
mod shared_encoding;
#[cfg(test)]
mod tests;
mod timer;
mod to_player;

pub use action_times::ActionTimes;
pub use board::{ApplyError, Viewers};
pub use channel::channel;
pub use command::Command;
pub use coordinator::{Coordinator, MatchSetup};
pub use executor::executor;
pub use from_player::{
    CoordinatorHandle, Explainer, FromPlayer, InvalidAction, JoinKind, JoinMatch, Request,
    SessionId, Subscription,
};
pub use handle::{Control, MatchHandle};
pub use match_state::MatchState;
pub use metrics::Metrics;
pub use owner::{ActionCounter, MatchEvent, Offload, Owner};
pub use panic::{Panic, catch_panic, is_catching_panics};
pub use policy::{Absence, Lockstep, MatchPolicy, OnIllegal, Order, SeatPlan};
pub use report::{End, Report};
pub use shared_encoding::SharedEncoding;
pub use timer::Timer;
pub use to_player::{
    Activity, LeaveReason, LinkStatus, Over, Prompt, RejectReason, Rejection, Seated, ToPlayer,
    Update,
};

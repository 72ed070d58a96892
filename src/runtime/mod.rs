//! One match: the coordinator that referees it, and the board that holds its state.

mod alarm;
mod board;
mod chair;
mod clock;
mod conduct;
mod coordinator;
mod executor;
mod from_player;
mod guard;
mod mailbox;
mod owner;
mod position;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod to_player;

pub use conduct::{Absence, Conduct, Lockstep, OnIllegal, Order, SeatPlan};
pub use coordinator::{Coordinator, Setup};
pub use executor::executor;
pub use from_player::{
    Arrival, Arrive, Attention, FromPlayer, Request, Ticket, Unreadable, Voice, Witness,
};
pub use guard::{Panic, contain, is_contained};
pub use mailbox::mailbox;
pub use owner::{Control, End, MatchEvent, Meter, Owner, Report};
pub use position::{Cue, Position, Replayed};
pub use to_player::{
    Activity, Dismissal, LinkStatus, Over, Prompt, Refusal, Rejected, Seated, ToPlayer, Update,
};

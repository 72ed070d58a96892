//! Who enters a tournament. Every agent is built and checked before it plays a match that counts.

mod admission;
mod entrants;
mod roster;
mod skipped;
mod start_check;
mod trial;
mod tuning;
mod watch;
mod watched;

pub use entrants::Entrants;
#[cfg(feature = "nats")]
pub use entrants::list_hand_ins;
pub use roster::{Member, Roster};
pub use skipped::Skipped;
pub use start_check::StartCheck;
pub use trial::Withdrawal;
pub use watch::watch;

//! Hosting: accepting links, and bringing their clients to matches. `play` hosts one match this
//! way, and `serve` thousands.

mod batching;
mod capacity;
mod directory;
mod house;
mod listening;
mod listing;
mod lobby;
mod notes;
mod offer;
mod restoring;
mod upkeep;
mod visitor;
mod workers;

pub use capacity::Capacity;
pub use house::ServerState;
pub use listening::accept;
pub use listing::Listing;
pub use lobby::{Enlist, Lobby, Shutdown};
pub use notes::OperatorLog;
pub use offer::MatchFactory;
pub use restoring::restore;
pub use upkeep::{report_load, sweep_journals};
pub use workers::{WorkerId, Workers};

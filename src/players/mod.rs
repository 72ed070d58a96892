//! The actors that hold a seat. Each turns an update into an action, and none can tell whether its
//! coordinator is local.

mod child;
mod computer;
mod host;
mod human;
mod pool;
mod remote;
mod stand_in;
mod status_line;

pub use child::{Child, ProcessPlayer, prepare, stop_all_children};
pub use computer::Computer;
pub use host::{Host, JoinError, Visit};
pub use human::{Human, Part, TuiState};
pub use pool::{Pool, thread_count};
pub use remote::{Client, Peer, Remote};
pub use stand_in::CoordinatorProxy;
pub use status_line::Network;

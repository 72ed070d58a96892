//! The actors that play a seat for an agent, a child process or a remote client. Each turns updates
//! into actions, and none can tell whether its coordinator is local.

mod attendance;
mod child;
mod computer;
mod deferred;
mod file_limit;
mod pool;
mod remote;
pub mod sandbox;

pub use attendance::{Attendance, Attendee};
pub use child::{
    Child, EXIT_TIMEOUT, HostFault, PrepareError, ProcessPlayer, prepare, stop_all_children,
};
pub use computer::Computer;
pub use deferred::{DeferredPlayer, StartGate};
pub use file_limit::raise_file_limit;
pub use pool::{Pool, thread_count};
pub use remote::{HintFn, Peer, Remote, RemoteGame, RemoteMatch};

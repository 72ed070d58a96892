//! Matches on other machines. An arena puts them on a JetStream work queue of its own, workers play
//! them, and the arena counts the first result that it gets for each.

mod broker;
mod bundle;
mod dispatch;
mod messages;
mod queue;
mod worker;

pub use dispatch::RemotePool;
pub use worker::run_worker;

//! What makes one version of an agent differ from another: the files that its author wrote, and none
//! that its build or its matches wrote.

mod agent_files;
mod fingerprint;
mod listing;
mod outputs;

#[cfg(feature = "nats")]
pub use agent_files::is_inside;
pub use agent_files::{AgentFiles, RecoveryData, RunGuard};
pub use fingerprint::Fingerprint;
pub use listing::Listing;

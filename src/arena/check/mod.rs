//! Trying one agent before it enters a tournament.

mod checklist;
mod rerun;
mod transcript;

pub use checklist::{CheckResult, Checklist};
pub use rerun::{Rerun, RerunFailure, likely_seat};

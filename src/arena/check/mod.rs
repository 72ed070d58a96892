//! Trying one agent before it enters a tournament.

mod checklist;
mod rerun;

pub use checklist::{CheckResult, Checklist};
pub use rerun::{Rerun, likely_seat};

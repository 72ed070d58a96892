//! Statistics of an arena's results: ratings, intervals and the sequential test.
//!
//! The matches of one seed are correlated, so together they are one *sample*. Samples are summed in
//! integers, which makes the results independent of their order. `docs/ratings.md` has the methods.

mod crosstable;
mod elo;
mod interval;
mod ledger;
mod matrix;
mod paired;
mod ratings;
mod ratio;
mod record;
mod sample;
mod sprt;
mod standing;
#[cfg(test)]
mod tests;

pub use interval::Interval;
pub use ledger::Ledger;
pub use paired::{Lead, Measure, Paired};
pub use record::Record;
pub use sample::{Comparison, Placing};
pub use sprt::{Bounds, Decision, TestResult};
pub use standing::AgentStanding;

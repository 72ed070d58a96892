//! The built-in agents. They keep no state between actions.

mod expert;
mod greedy;
pub mod random;
#[cfg(test)]
mod tests;

pub use expert::Expert;
pub use greedy::Greedy;
pub use random::Random;

//! The built-in players. Each decides afresh at every tick, from its view alone.

mod expert;
mod forecast;
mod goals;
mod greedy;
mod route;
#[cfg(test)]
mod tests;

pub(super) use expert::Expert;
pub(super) use greedy::Greedy;

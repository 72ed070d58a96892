//! The built-in agents. They keep no state, and decide at every tick from the view.

mod expert;
mod forecast;
mod goals;
mod greedy;
mod route;
#[cfg(test)]
mod tests;

pub(super) use expert::Expert;
pub(super) use greedy::Greedy;

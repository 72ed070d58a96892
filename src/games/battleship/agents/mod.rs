//! The built-in agents. They use only the view.

mod expert;
mod greedy;
mod random;

pub(super) use expert::Expert;
pub(super) use greedy::Greedy;
pub(super) use random::Random;

use super::{Action, Phase, View};
use crate::model::{Cell, Seat};

/// The owner of the board to fire at, once it is time to fire.
fn target(view: &View) -> Option<Seat> {
    view.seat().filter(|_| view.phase() == Phase::Firing).map(|seat| view.target_of(seat))
}

/// An unfinished match always has a cell left to shoot, so `choice` is `None` only for a forged
/// view.
fn fire(choice: Option<Cell>) -> Action {
    Action::Fire(choice.unwrap_or(Cell::new(0, 0)))
}

#[cfg(test)]
mod tests;

//! Cutting the missing rounds into blocks, which are the units of work.

use std::ops::Range;

use itertools::Itertools;

use super::Set;

/// The rounds that one set has yet to play.
#[derive(Clone)]
pub struct Missing {
    pub set: Set,
    pub rounds: Range<u32>,
}

/// Some consecutive rounds of one set.
#[derive(Clone, Debug)]
pub struct Block {
    pub set: Set,
    pub rounds: Range<u32>,
}

/// The sets take turns, and those that have played least catch up first.
pub fn in_turns(missing: Vec<Missing>, length: u32) -> impl Iterator<Item = Block> {
    let first = missing.iter().map(|it| it.rounds.start / length * length).min().unwrap_or(0);
    let end = missing.iter().map(|it| it.rounds.end).max().unwrap_or(0);
    let turns = (first..end).step_by(length as usize).cartesian_product(0..missing.len());
    turns.filter_map(move |(start, index)| {
        let Missing { set, rounds } = &missing[index];
        let rounds = start.max(rounds.start)..(start + length).min(rounds.end);
        (!rounds.is_empty()).then(|| Block { set: set.clone(), rounds })
    })
}

/// For one seat, where each of `missing` is one agent, and all end at the same round. A block has
/// every agent that lacks its rounds.
pub fn together(missing: Vec<Missing>, length: u32) -> impl Iterator<Item = Block> {
    let mut start = missing.iter().map(|it| it.rounds.start).min().unwrap_or(0);
    std::iter::from_fn(move || {
        let (due, ahead): (Vec<_>, Vec<_>) =
            missing.iter().partition(|it| it.rounds.start <= start);
        let last = due.first()?.rounds.end.min((start / length + 1) * length);
        let end = ahead.iter().map(|it| it.rounds.start).fold(last, u32::min);
        let rounds = std::mem::replace(&mut start, end)..end;
        let set = due.iter().flat_map(|it| it.set.clone()).collect();
        (!rounds.is_empty()).then_some(Block { set, rounds })
    })
}

use std::collections::HashMap;

use super::draw::Set;
use crate::arena::EntryId;

/// How many rounds each set has played. With one seat, each agent counts by itself.
#[derive(Clone, Debug)]
pub struct Rounds {
    players: usize,
    done: HashMap<Set, u32>,
}

impl Rounds {
    pub fn new(players: usize) -> Self {
        Self { players, done: HashMap::new() }
    }

    pub fn of(&self, set: &[EntryId]) -> u32 {
        self.done.get(set).copied().unwrap_or(0)
    }

    /// Whether `round` is the one that `agents` play next.
    pub fn is_next(&self, agents: &[EntryId], round: u32) -> bool {
        agents.chunks(self.players).all(|set| self.of(set) == round)
    }

    pub fn set(&mut self, agents: &[EntryId], done: u32) {
        self.done.extend(agents.chunks(self.players).map(|set| (set.into(), done)));
    }
}

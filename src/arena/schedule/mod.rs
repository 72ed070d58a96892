//! Which matches are missing, and the order to play them in. A round robin: each set of agents plays
//! a number of rounds, and a round is one seed in every seating.

mod blocks;
mod draw;
mod rounds;

use std::cmp::Reverse;

pub use blocks::Block;
use blocks::Missing;
pub use draw::{Draw, Set, matches_per_seed};
use itertools::Itertools;
pub use rounds::Rounds;
use smallvec::smallvec;

use super::EntryId;
use crate::config::ConfigError;

const MAX_BLOCK_ROUNDS: u64 = 32;
/// A program keeps its process through a block, since it meets each seed there only once. But it may
/// be slow, and a block that is interrupted is played again.
const MAX_BLOCK_ROUNDS_WITH_PROGRAMS: u64 = 8;
/// Blocks are shortened until there are about this many, so that a small run uses every core.
const MIN_BLOCKS: u64 = 16;

/// What a run is asked to have played when it ends.
pub struct Goal {
    pub players: usize,
    /// The current version of each agent.
    pub agents: Vec<EntryId>,
    /// Those that cannot play just now.
    pub paused: Vec<EntryId>,
    /// A sequential test plays only the sets that hold both of its agents.
    pub test: Option<[EntryId; 2]>,
    /// Only the sets that hold one of these are played.
    pub gauntlet: Option<Vec<EntryId>>,
    pub games: u32,
    /// How many more matches may be played.
    pub budget: u64,
    pub has_programs: bool,
}

pub struct Schedule {
    /// How many matches its blocks have.
    pub matches: u64,
    pub blocks: Box<dyn Iterator<Item = Block>>,
}

impl Goal {
    /// What is left to play after the rounds that are `done`, with the blocks of `deferred` last.
    pub fn schedule_deferring(
        &self,
        deferred: &[EntryId],
        draw: &Draw,
        done: &Rounds,
    ) -> Result<Schedule, ConfigError> {
        let Schedule { matches, blocks } = self.schedule(draw, done)?;
        // With one seat, a block has several agents, and each agent's blocks must stay in order.
        if deferred.is_empty() || self.players == 1 {
            return Ok(Schedule { matches, blocks });
        }
        let part = |is_last: bool| {
            let deferred = deferred.to_vec();
            move |block: &Block| block.set.iter().any(|it| deferred.contains(it)) == is_last
        };
        let last = self.schedule(draw, done)?.blocks.filter(part(true));
        Ok(Schedule { matches, blocks: Box::new(blocks.filter(part(false)).chain(last)) })
    }

    fn schedule(&self, draw: &Draw, done: &Rounds) -> Result<Schedule, ConfigError> {
        let rounds = draw.rounds_for(self.games, self.agents.len());
        let to_play = |set: Set| Missing { rounds: done.of(&set)..rounds, set };
        let mut missing = self.sets(draw)?.into_iter().map(to_play).collect_vec();
        missing.retain(|it| !it.rounds.is_empty());
        let matches_per_round = draw.matches_per_round(self.agents.len()) as u64;
        self.limit(&mut missing, self.budget / matches_per_round);

        let ends = missing.iter().map(|it| u64::from(it.rounds.end));
        let samples = if self.players == 1 { ends.max().unwrap_or(0) } else { ends.sum() };
        let longest =
            if self.has_programs { MAX_BLOCK_ROUNDS_WITH_PROGRAMS } else { MAX_BLOCK_ROUNDS };
        let length = (samples / MIN_BLOCKS).clamp(1, longest) as u32;
        let matches = missing.iter().map(|it| it.rounds.len() as u64 * matches_per_round).sum();
        if self.players == 1 {
            return Ok(Schedule { matches, blocks: Box::new(blocks::together(missing, length)) });
        }
        let (first, later): (Vec<_>, Vec<_>) =
            missing.into_iter().partition(|it| draw.first_index(&it.set).is_some());
        let blocks = blocks::in_turns(later, length).chain(blocks::in_turns(first, length));
        Ok(Schedule { matches, blocks: Box::new(blocks) })
    }

    /// The sets that are played: those of the newest agents first, then those of the first run.
    /// With one seat, each agent is a set.
    fn sets(&self, draw: &Draw) -> Result<Vec<Set>, ConfigError> {
        let agents = self.agents.iter().copied().sorted().collect_vec();
        let mut sets = if self.players == 1 {
            let agents = self.test.map_or(agents, |pair| pair.into_iter().sorted().collect());
            agents.into_iter().map(|agent| smallvec![agent]).collect()
        } else {
            let holds_any = |set: &Set, any: &Vec<_>| set.iter().any(|it| any.contains(it));
            let mut sets = draw::sets_of(&agents, self.players)?;
            sets.retain(|set| {
                self.test.iter().flatten().all(|agent| set.contains(agent))
                    && self.gauntlet.as_ref().is_none_or(|any| holds_any(set, any))
            });
            sets.sort_by_cached_key(|set| (draw.first_index(set), Reverse(set.last().copied())));
            sets
        };
        sets.retain(|set| !set.iter().any(|agent| self.paused.contains(agent)));
        Ok(sets)
    }

    /// Leaves at most `allowed` rounds in all, and gives them to the sets that have played least.
    fn limit(&self, missing: &mut Vec<Missing>, allowed: u64) {
        let Some(end) = missing.first().map(|it| it.rounds.end) else { return };
        let cost = |missing: &[Missing], level: u32| -> u64 {
            missing.iter().map(|it| u64::from(level.saturating_sub(it.rounds.start))).sum()
        };
        let (mut level, mut too_high) = (0, end + 1);
        while level + 1 < too_high {
            let middle = level.midpoint(too_high);
            if cost(missing, middle) <= allowed { level = middle } else { too_high = middle }
        }
        // With one seat, a seed is played by all or by none.
        let can_add = self.players > 1 && level < end;
        let mut spare = if can_add { allowed - cost(missing, level) } else { 0 };
        for Missing { rounds, .. } in missing.iter_mut() {
            let gets_one_more = spare > 0 && rounds.start <= level;
            spare -= u64::from(gets_one_more);
            rounds.end = level + u32::from(gets_one_more);
        }
        missing.retain(|it| !it.rounds.is_empty());
    }
}

//! The seatings, the seed and the numbers of each set's matches. Saved results depend on all three.

use std::collections::HashMap;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::arena::{EntryId, Tournament};
use crate::config::ConfigError;
use crate::model::{Rng, Seed};

const MAX_SETS: usize = 1_000_000;
/// No set of the first run has this index.
const LATER_SETS: u32 = u32::MAX;

/// Agents that play together, in ascending order; or the agents of one match, in seat order.
pub type Set = SmallVec<[EntryId; 4]>;

#[derive(Clone)]
pub struct Draw {
    players: usize,
    seed: Seed,
    later_seed: Seed,
    first_agents: usize,
    first_rounds: u32,
    /// In a seeded random order, so that a run which is cut short favours no agent.
    first_sets: Vec<Set>,
    first_indices: HashMap<Set, usize>,
    /// By the size of a set, the ways to seat it. Each gives, seat by seat, a position in the set.
    seatings: Vec<Vec<Vec<usize>>>,
    /// For each value in a sweep, the first value of that sweep.
    sweeps: HashMap<EntryId, EntryId>,
}

/// Every set of `agents`, which are in ascending order. With fewer agents than seats, it is all of
/// them. It is not for one seat.
pub fn sets_of(agents: &[EntryId], players: usize) -> Result<Vec<Set>, ConfigError> {
    if agents.len() < 2 {
        return Ok(Vec::new());
    }
    let sets = agents.iter().copied().combinations(players.min(agents.len()));
    let sets: Vec<_> = sets.map(Set::from_iter).take(MAX_SETS + 1).collect();
    if sets.len() > MAX_SETS {
        let error = format!("{} agents make over {MAX_SETS} sets of {players}", agents.len());
        return Err(ConfigError::new(error).help("enter fewer agents"));
    }
    Ok(sets)
}

impl Draw {
    pub fn new(tournament: &Tournament) -> Result<Self, ConfigError> {
        let Tournament { players, seed, later_seed, first_run, .. } = *tournament;
        let agents = (0..first_run.agents).map(EntryId::new).collect_vec();
        let mut first_sets =
            if players == 1 { vec![agents.into()] } else { sets_of(&agents, players)? };
        Rng::new(seed.0).shuffle(&mut first_sets);
        let mut draw = Self {
            players,
            seed,
            later_seed,
            first_agents: first_run.agents,
            first_rounds: 0,
            first_indices: first_sets.iter().cloned().zip(0..).collect(),
            first_sets,
            seatings: (0..=players).map(|size| seatings(size, players)).collect(),
            sweeps: HashMap::new(),
        };
        draw.first_rounds = draw.rounds_for(first_run.games, first_run.agents);
        draw.add_agents(tournament);
        Ok(draw)
    }

    pub fn add_agents(&mut self, tournament: &Tournament) {
        let mut firsts = HashMap::new();
        for (id, entry) in (0..).map(EntryId).zip(&tournament.agents) {
            if let Some(name) = &entry.agent.tuned_from {
                self.sweeps.insert(id, *firsts.entry(name).or_insert(id));
            }
        }
    }

    /// How many matches one set of so many `agents` plays with each seed. With one seat, it is 1.
    pub fn matches_per_round(&self, agents: usize) -> usize {
        self.seatings[agents.clamp(1, self.players)].len()
    }

    /// How many seeds give each set of so many `agents` at least `games` matches.
    pub fn rounds_for(&self, games: u32, agents: usize) -> u32 {
        games.div_ceil(self.matches_per_round(agents) as u32)
    }

    /// The agent in each seat, for each match of a round.
    pub fn seatings<'a>(&'a self, set: &'a [EntryId]) -> impl ExactSizeIterator<Item = Set> {
        let count = if self.players == 1 { set.len() } else { self.seatings[set.len()].len() };
        (0..count).map(move |index| match self.players {
            1 => smallvec![set[index]],
            _ => self.seatings[set.len()][index].iter().map(|&position| set[position]).collect(),
        })
    }

    /// With one seat, all agents play the same seeds. So do the values of a sweep, against the same
    /// opponents. Any other set has seeds of its own, and so has each new version.
    pub fn seed(&self, set: &[EntryId], round: u32) -> Seed {
        let is_in_sweep = set.iter().any(|agent| self.sweeps.contains_key(agent));
        let first_index = match self.players {
            1 => Some(0),
            _ => self.first_indices.get(set).copied().filter(|_| !is_in_sweep),
        };
        let stream = if let Some(index) = first_index {
            Rng::new(self.seed.0).fork(index as u32)
        } else {
            let root = Rng::new(self.later_seed.0).fork(LATER_SETS);
            let labels = set.iter().map(|agent| self.sweeps.get(agent).unwrap_or(agent).0).sorted();
            labels.fold(root, |stream, label| stream.fork(label))
        };
        Seed(stream.fork(round).next_u64())
    }

    /// Where a set comes in the first run's order.
    pub fn first_index(&self, set: &[EntryId]) -> Option<usize> {
        self.first_indices.get(set).copied()
    }

    /// The set that a line of format 1 means by its `index`, given how many `matches` it has.
    pub fn first_set(&self, index: usize, matches: usize) -> Option<Set> {
        let set = self.first_sets.get(index)?;
        if self.players == 1 { set.get(..matches).map(Set::from) } else { Some(set.clone()) }
    }

    /// The number, from 1, of a match that the first run planned. It does not depend on when the
    /// match is played.
    pub fn first_number(&self, set: &[EntryId], round: u32, seating: usize) -> Option<u64> {
        let (index, seating) = match self.players {
            1 => (0, Some(set[seating].index()).filter(|&it| it < self.first_agents)?),
            _ => (self.first_index(set)?, seating),
        };
        let sample = index as u64 * u64::from(self.first_rounds) + u64::from(round);
        (round < self.first_rounds).then(|| sample * self.first_seatings() + seating as u64 + 1)
    }

    /// Those of a whole sample.
    pub fn first_numbers(&self, set: &[EntryId], round: u32) -> Option<Vec<u64>> {
        let count = if self.players == 1 { set.len() } else { self.matches_per_round(set.len()) };
        (0..count).map(|seating| self.first_number(set, round, seating)).collect()
    }

    pub fn first_run_matches(&self) -> u64 {
        self.first_sets.len() as u64 * u64::from(self.first_rounds) * self.first_seatings()
    }

    fn first_seatings(&self) -> u64 {
        match self.players {
            1 => self.first_agents as u64,
            _ => self.matches_per_round(self.first_agents) as u64,
        }
    }
}

/// How many matches the smallest run of so many `agents` has.
pub fn matches_per_seed(agents: usize, players: usize) -> usize {
    if players == 1 { agents } else { seatings(agents.min(players), players).len() }
}

/// Every way to fill the seats in which each of `size` agents has at least one.
fn seatings(size: usize, players: usize) -> Vec<Vec<usize>> {
    let all = itertools::repeat_n(0..size, players).multi_cartesian_product();
    all.filter(|seating| (0..size).all(|position| seating.contains(&position))).collect()
}

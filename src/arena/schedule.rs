use std::ops::Range;

use itertools::Itertools;

use super::{Job, Tournament};
use crate::config::ConfigError;
use crate::model::{Rng, Seed};

const MAX_SETS: usize = 1_000_000;
const MAX_SEATS: usize = 6;
const MAX_BLOCK_ROUNDS: u64 = 32;
/// A program keeps its process through a block, since it meets each seed there only once. But it may
/// be slow, and a block that is interrupted is played again.
const MAX_BLOCK_ROUNDS_WITH_PROGRAMS: u64 = 8;
/// Blocks are shortened until there are about this many, so that a small run uses every core.
const MIN_BLOCKS: u64 = 16;

/// A round robin: each set of agents plays a number of rounds, and a round is one seed in every
/// seating. With one seat, all agents form one set, and each of them is a seating.
///
/// A sequential test plays only the part that compares its two agents. The rest keeps its place in
/// the numbering, on which the seeds and the saved results depend.
pub struct Schedule {
    pub tournament: Tournament,
    /// In a seeded random order, so that a run which is cut short favours no agent.
    sets: Vec<Vec<usize>>,
    /// The indices of the sets that are played.
    active: Vec<usize>,
    /// Each gives, seat by seat, a position in a set.
    seatings: Vec<Vec<usize>>,
    /// How many of the seatings are played, from the first.
    active_seatings: usize,
    rounds: u32,
    max_matches: u64,
    /// Matches that are counted already, though they are outside the part that is played.
    pub extra_matches: u64,
}

/// Some consecutive rounds of one set.
#[derive(Clone, Debug)]
pub struct Block {
    pub set: usize,
    pub rounds: Range<u32>,
}

impl Schedule {
    pub fn new(tournament: Tournament, max_matches: Option<u64>) -> Result<Self, ConfigError> {
        let (agents, players) = (tournament.agents.len(), tournament.players);
        let (mut sets, seatings): (Vec<Vec<_>>, Vec<Vec<_>>) = match players {
            1 => (vec![(0..agents).collect()], (0..agents).map(|agent| vec![agent]).collect()),
            2..=MAX_SEATS => (
                (0..agents).combinations(players).take(MAX_SETS + 1).collect(),
                (0..players).permutations(players).collect(),
            ),
            _ => return Err(ConfigError::new(format!("an arena has 1 to {MAX_SEATS} players"))),
        };
        if sets.len() > MAX_SETS {
            let error =
                ConfigError::new(format!("{agents} agents make over {MAX_SETS} sets of {players}"));
            return Err(error.help("enter fewer agents"));
        }
        Rng::new(tournament.seed.0).shuffle(&mut sets);
        let rounds =
            tournament.games.div_ceil(if players == 1 { 1 } else { seatings.len() as u32 });
        let is_test = tournament.sprt.is_some();
        // A set is in ascending order.
        let is_active = |&set: &usize| !is_test || sets[set].starts_with(&[0, 1]);
        let active = (0..sets.len()).filter(is_active).collect();
        let active_seatings = if is_test && players == 1 { 2 } else { seatings.len() };
        let max_matches = max_matches.unwrap_or(u64::MAX);
        if max_matches < active_seatings as u64 {
            let error = ConfigError::new("the limit on matches leaves no seed to play");
            return Err(error.help(format!("one seed takes {active_seatings} matches")));
        }
        Ok(Self {
            tournament,
            sets,
            active,
            seatings,
            active_seatings,
            rounds,
            max_matches,
            extra_matches: 0,
        })
    }

    /// How many sets there are, played or not.
    pub fn sets(&self) -> usize {
        self.sets.len()
    }

    /// How many matches are played with each seed.
    pub fn seatings(&self) -> usize {
        self.active_seatings
    }

    /// Whether a saved sample may have this many matches.
    pub fn is_whole_sample(&self, matches: usize) -> bool {
        matches == self.active_seatings || matches == self.seatings.len()
    }

    /// How many of a saved sample's `matches` this schedule would not have played.
    pub fn count_extra(&self, set: usize, matches: usize) -> u64 {
        let planned =
            if self.active.binary_search(&set).is_ok() { self.active_seatings } else { 0 };
        matches.saturating_sub(planned) as u64
    }

    /// How many rounds of all sets together are played.
    fn samples(&self) -> u64 {
        let allowed = self.max_matches.saturating_sub(self.extra_matches) / self.seatings() as u64;
        (self.active.len() as u64 * u64::from(self.rounds)).min(allowed)
    }

    pub fn matches(&self) -> u64 {
        self.samples() * self.seatings() as u64 + self.extra_matches
    }

    /// What is left to play, given how many rounds each set has `done`. The sets take turns.
    pub fn blocks(&self, done: Vec<u32>) -> impl Iterator<Item = Block> {
        let (sets, samples) = (self.active.len() as u64, self.samples());
        let quota = move |turn| (samples / sets + u64::from((turn as u64) < samples % sets)) as u32;
        let has_programs = self.tournament.agents.iter().any(|agent| agent.program.is_some());
        let longest = if has_programs { MAX_BLOCK_ROUNDS_WITH_PROGRAMS } else { MAX_BLOCK_ROUNDS };
        let length = (samples / MIN_BLOCKS).clamp(1, longest) as u32;
        let turns = self.active.iter().enumerate();
        let starts = (0..quota(0)).step_by(length as usize).cartesian_product(turns);
        let block = move |(start, (turn, &set)): (u32, (usize, &usize))| Block {
            set,
            rounds: start.max(done[set])..start.saturating_add(length).min(quota(turn)),
        };
        starts.map(block).filter(|block| !block.rounds.is_empty())
    }

    /// The agent in each seat.
    pub fn seated(&self, set: usize, seating: usize) -> impl Iterator<Item = usize> {
        self.seatings[seating].iter().map(move |&position| self.sets[set][position])
    }

    pub fn seed(&self, set: usize, round: u32) -> Seed {
        Seed(Rng::new(self.tournament.seed.0).fork(set as u32).fork(round).next_u64())
    }

    /// A match's number, from 1, which does not depend on when it is played.
    pub fn number(&self, set: usize, round: u32, seating: usize) -> u64 {
        let sample = set as u64 * u64::from(self.rounds) + u64::from(round);
        sample * self.seatings.len() as u64 + seating as u64 + 1
    }

    pub fn job(&self, set: usize, round: u32, seating: usize, wants_journal: bool) -> Job {
        let Tournament { game, options, agents, .. } = &self.tournament;
        Job {
            game: game.clone(),
            options: options.clone(),
            players: self.seated(set, seating).map(|agent| agents[agent].clone()).collect(),
            seed: self.seed(set, round),
            wants_journal,
        }
    }
}

//! The samples that a tournament has played, by any version of any agent.

use std::sync::Arc;

use serde::Serialize;

use super::Tournament;
use super::job::Played;
use super::schedule::{Draw, Rounds, Set};

/// All the seatings of one seed, by one set of agents. With one seat, the set is those agents that
/// had not played the seed before.
#[derive(Debug, Serialize)]
pub struct Sample {
    pub agents: Set,
    pub round: u32,
    /// One for each seating, like `matches`.
    pub numbers: Vec<u64>,
    pub matches: Vec<Played>,
}

impl Sample {
    /// Each match, with its number and the agent in each seat.
    pub fn each<'a>(&'a self, draw: &'a Draw) -> impl Iterator<Item = (u64, Set, &'a Played)> {
        itertools::izip!(self.numbers.iter().copied(), draw.seatings(&self.agents), &self.matches)
    }
}

pub struct History {
    /// None in a run that has no use for them, whose memory then does not grow.
    samples: Option<Vec<Arc<Sample>>>,
    pub rounds: Rounds,
    highest_number: u64,
}

impl History {
    /// One that keeps its samples.
    pub fn new(players: usize) -> Self {
        Self { samples: Some(Vec::new()), ..Self::counts_only(players) }
    }

    pub fn counts_only(players: usize) -> Self {
        Self { samples: None, rounds: Rounds::new(players), highest_number: 0 }
    }

    pub fn samples(&self) -> &[Arc<Sample>] {
        self.samples.as_deref().unwrap_or_default()
    }

    /// Whether a sample that was read from a file is well formed, and the next of its agents.
    pub fn expects(&self, sample: &Sample, tournament: &Tournament, draw: &Draw) -> bool {
        let Sample { agents, round, numbers, matches } = sample;
        let players = tournament.players;
        agents.is_sorted_by(|left, right| left < right)
            && agents.last().is_some_and(|last| last.index() < tournament.agents.len())
            && (players == 1 || (2..=players).contains(&agents.len()))
            && self.rounds.is_next(agents, *round)
            && [numbers.len(), matches.len()] == [draw.seatings(agents).len(); 2]
            && numbers.iter().all(|&number| number < u64::MAX / 2)
            && matches.iter().all(|played| played.has_seats(players))
    }

    /// For a sample's matches. Those outside the first run's plan are numbered as they come.
    pub fn numbers(&self, draw: &Draw, agents: &Set, round: u32) -> Vec<u64> {
        let mut last = self.highest_number.max(draw.first_run_matches());
        let seatings = 0..draw.seatings(agents).len();
        let number = |seating| {
            draw.first_number(agents, round, seating).unwrap_or_else(|| {
                last += 1;
                last
            })
        };
        seatings.map(number).collect()
    }

    pub fn add(&mut self, sample: Sample) {
        self.rounds.set(&sample.agents, sample.round + 1);
        self.highest_number = sample.numbers.iter().copied().fold(self.highest_number, u64::max);
        if let Some(samples) = &mut self.samples {
            samples.push(sample.into());
        }
    }
}

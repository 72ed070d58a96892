use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Entrant;
use super::entry::Withdrawal;
use crate::engine::GameEntry;
use crate::model::Seed;

pub const MAX_SEATS: usize = 6;
pub const MAX_GAMES: u32 = 1_000_000_000;

/// What a folder's results are of. Only its agents and its number of games ever change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub game: String,
    pub rules: u32,
    pub options: Arc<Value>,
    /// The seats of each match.
    pub players: usize,
    /// Every version of every agent, in the order of entry. None is ever removed.
    pub agents: Vec<Entry>,
    /// For each set of agents, as it was last given.
    pub games: Option<u32>,
    pub seed: Seed,
    /// For the matches of agents that came after the first run. It is never published, so that no
    /// author can know those matches beforehand.
    pub later_seed: Seed,
    pub first_run: FirstRun,
    /// The hand-ins that would be among `agents`, had they played their first matches in time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawn: Vec<Withdrawal>,
}

/// What the first run planned. Its matches have the same seeds and numbers with or without a folder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FirstRun {
    pub agents: usize,
    pub games: u32,
}

/// One version of one agent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub agent: Arc<Entrant>,
    /// A folder of format 1 did not record it.
    #[serde(default, with = "humantime_serde")]
    pub entered: Option<SystemTime>,
}

/// An index into [`Tournament::agents`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntryId(pub u32);

impl EntryId {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Tournament {
    /// Whether its numbers are within their limits. Those in a file may not be.
    pub fn is_valid(&self) -> bool {
        let FirstRun { agents, games } = self.first_run;
        (1..=MAX_SEATS).contains(&self.players)
            && agents <= self.agents.len()
            && self.games.into_iter().chain([games]).all(|it| (1..=MAX_GAMES).contains(&it))
    }

    /// What keeps a run with these values from adding to it, if anything does.
    pub fn difference(
        &self,
        game: &GameEntry,
        options: &Value,
        players: usize,
        seed: Option<Seed>,
    ) -> Option<&'static str> {
        if self.game != game.name() {
            return Some("game");
        }
        // A folder from an earlier release lacks the options that were added since.
        let own_options = game.complete_options(&self.options, self.players);
        let differences = [
            (self.rules != game.spec.rules, "version of the rules"),
            (self.players != players, "number of players"),
            (own_options.as_ref() != Some(options), "options"),
            (seed.is_some_and(|seed| seed != self.seed), "seed"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    /// The entry of each of `agents`. A name and version that it does not have yet are added.
    pub fn enter<'a>(&mut self, agents: impl Iterator<Item = &'a Arc<Entrant>>) -> Vec<EntryId> {
        let key = |agent: &Entrant| (agent.name.clone(), agent.tuned_from.clone(), agent.version());
        let entries = self.agents.iter().enumerate();
        let known: HashMap<_, _> = entries.map(|(index, it)| (key(&it.agent), index)).collect();
        let enter = |agent: &Arc<Entrant>| {
            let is_same = |entry: &Entry| is_same_program(&entry.agent, agent);
            let known = known.get(&key(agent)).copied();
            let index =
                known.or_else(|| self.agents.iter().position(is_same)).unwrap_or_else(|| {
                    let entered = Some(SystemTime::now());
                    self.agents.push(Entry { agent: Arc::clone(agent), entered });
                    self.agents.len() - 1
                });
            // It may have moved, or have had no fingerprint.
            self.agents[index].agent = Arc::clone(agent);
            EntryId::new(index)
        };
        agents.map(enter).collect()
    }

    /// Whether this code has played here under this clock, with any settings.
    pub fn knows(&self, agent: &Entrant) -> bool {
        self.agents.iter().map(|entry| &entry.agent).any(|known| {
            let name = known.tuned_from.as_ref().unwrap_or(&known.name);
            (name, known.code, known.clock) == (&agent.name, agent.code, agent.clock)
                || is_same_program(known, agent)
        })
    }
}

/// Format 1 recorded no fingerprint, so its programs are known by all else but their paths.
fn is_same_program(old: &Entrant, new: &Entrant) -> bool {
    let (Some(old_program), Some(new_program), None) = (&old.program, &new.program, old.code)
    else {
        return false;
    };
    (&old.name, &old.settings, old.clock) == (&new.name, &new.settings, new.clock)
        && (&old_program.command, &old_program.build) == (&new_program.command, &new_program.build)
}

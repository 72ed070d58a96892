use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::trial::Withdrawal;
use super::{Bounds, Entrant};
use crate::model::Seed;

/// All that decides which matches are played. How many run at once is no part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub game: String,
    pub options: Arc<Value>,
    pub agents: Vec<Arc<Entrant>>,
    /// The seats of each match.
    pub players: usize,
    /// For each set of agents, before rounding up.
    pub games: u32,
    pub seed: Seed,
    pub sprt: Option<Bounds>,
    /// The hand-ins that would be among `agents`, had they played their first matches in time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawn: Vec<Withdrawal>,
}

impl Tournament {
    /// The agents that a sequential test of the first two has no seat for.
    pub fn unused_agents(&self) -> &[Arc<Entrant>] {
        let is_duel = self.sprt.is_some() && self.players <= 2;
        self.agents.get(2..).filter(|_| is_duel).unwrap_or_default()
    }

    /// The first thing in which it differs from `other`, if it does. Agents are compared as they
    /// are stored, which is without their sandbox.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if self.game != other.game {
            return Some("game".into());
        }
        let missing_from = |one: &Self, other: &Self| {
            let others: Vec<_> = other.agents.iter().map(|it| json!(it)).collect();
            one.agents.iter().find(|it| !others.contains(&json!(it))).cloned()
        };
        if let Some(agent) = missing_from(self, other).or_else(|| missing_from(other, self)) {
            return Some(format!(
                "agent `{}`, which is new, changed, missing or broken",
                agent.name
            ));
        }
        let differences = [
            (self.options != other.options, "options"),
            (json!(self.agents) != json!(other.agents), "order of agents"),
            (self.players != other.players, "number of players"),
            (self.games != other.games, "number of games"),
            (self.seed != other.seed, "seed"),
            (self.sprt != other.sprt, "sequential test"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then(|| what.into()))
    }
}

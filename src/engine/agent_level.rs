//! How forms offer a game's built-in agents.

use serde::Serialize;

use super::{AgentEntry, GameEntry};

/// What an agent is to the people in its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AgentRole {
    Opponent,
    /// It is on their side, so a stronger one makes the game easier.
    Companion,
}

impl AgentRole {
    pub fn label(self) -> &'static str {
        match self {
            Self::Opponent => "Opponent",
            Self::Companion => "Companion",
        }
    }

    /// The levels of a game's first three agents, of which `random` is the first.
    fn levels(self) -> [&'static str; 3] {
        match self {
            Self::Opponent => ["Easy", "Normal", "Hard"],
            Self::Companion => ["Novice", "Capable", "Expert"],
        }
    }
}

impl GameEntry {
    /// The game's first three agents, each with its level.
    pub fn agent_levels(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.agent_names().zip(self.agent_role.levels())
    }

    /// Such as `Normal`.
    pub fn agent_level(&self, agent: &str) -> Option<&'static str> {
        self.agent_levels().find(|&(name, _)| name == agent).map(|(_, level)| level)
    }

    /// Such as `Normal (greedy)`, or the name alone if it has no level.
    pub fn agent_label(&self, agent: &str) -> String {
        self.agent_level(agent).map_or_else(|| agent.into(), |level| format!("{level} ({agent})"))
    }

    /// The agents in the order in which a form would start with them: the middle level first, and
    /// `random` last.
    pub fn agents_by_preference(&self) -> impl Iterator<Item = &AgentEntry> {
        self.agents.iter().skip(1).chain(self.agents.first())
    }
}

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
    /// Such as `Normal`. None for any agent but the game's first three.
    pub fn level_of(&self, agent: &str) -> Option<&'static str> {
        let index = self.agent_names().position(|name| name == agent)?;
        self.agent_role.levels().get(index).copied()
    }

    /// The agents in the order in which a form would start with them: the middle level first, and
    /// `random` last.
    pub fn agents_by_preference(&self) -> impl Iterator<Item = &AgentEntry> {
        self.agents.iter().skip(1).chain(self.agents.first())
    }
}

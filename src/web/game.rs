use std::sync::Arc;

use serde_json::{Value, json};

use super::Assets;
use crate::engine::GameEntry;

/// A game with its browser module.
#[derive(Clone)]
pub struct WebGame {
    pub entry: Arc<GameEntry>,
    /// Empty for a game that is played on the text board.
    pub module: Assets,
}

impl WebGame {
    /// The pages' `GameInfo`. `agents` are the names of those that may be seated.
    pub(super) fn info<'a>(&self, agents: impl IntoIterator<Item = &'a str>) -> Value {
        let GameEntry { spec, summary, default_seats, agents: built_in, presets, .. } =
            &*self.entry;
        let agent = |name: &str| {
            let entry = built_in.iter().find(|agent| agent.name == name);
            let summary = entry.map_or("a program", |agent| agent.summary);
            json!({"name": name, "summary": summary})
        };
        let agents = Vec::from_iter(agents);
        let mut preferred = self.entry.agents_by_preference().map(|agent| agent.name);
        let usual_agent = preferred.find(|name| agents.contains(name)).or(agents.first().copied());
        json!({
            "name": spec.name,
            "summary": summary,
            "seats": spec.seats().into_inner(),
            "default_seats": default_seats,
            "agents": Value::from_iter(agents.into_iter().map(agent)),
            "levels": Value::from_iter(self.entry.agent_levels()),
            "usual_agent": usual_agent,
            "agent_role": self.entry.agent_role,
            "presets": presets,
            "has_secrets": spec.has_secrets,
            "tick_ms": spec.tick.map(|tick| tick.as_secs_f64() * 1000.0),
            "has_module": !self.module.is_empty(),
        })
    }
}

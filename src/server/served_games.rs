use std::sync::Arc;

use crate::config::{ConfigError, Located, Program, SeatConfig, choose};
use crate::engine::{GameEntry, Games, Programs, Restrictions};
use crate::journal::SeatRecord;

/// The games and agents that a server's clients may ask for.
pub struct ServedGames {
    pub(super) games: Games,
    built_in_agents: Vec<&'static str>,
    /// Only those that the server's own config names. A client asks for one by its name.
    pub(super) programs: Vec<Arc<Program>>,
}

impl ServedGames {
    /// Looks up the names, and builds the programs. With no names, all that is built in is served.
    pub async fn resolve(
        all: &Games,
        game_names: Option<&[Located<String>]>,
        agents: Option<Vec<SeatConfig>>,
        restrictions: Restrictions,
    ) -> Result<Self, ConfigError> {
        let mut games = if game_names.is_some() { Games::default() } else { all.clone() };
        for name in game_names.unwrap_or_default() {
            games.insert(Arc::clone(all.find(name)?));
        }
        let known = all.agent_names();
        let Some(mut agents) = agents else {
            return Ok(Self { games, built_in_agents: known, programs: Vec::new() });
        };
        Programs::for_agents(all).restricted(restrictions).resolve_all(&mut agents).await?;
        let mut served = Self { games, built_in_agents: Vec::new(), programs: Vec::new() };
        for SeatConfig { player, program, .. } in agents {
            if let Some(program) = program {
                served.programs.push(program);
            } else {
                let index = choose("agent", &player.value, known.iter().copied());
                served
                    .built_in_agents
                    .push(known[index.map_err(|error| error.at(&player.origin))?]);
            }
        }
        Ok(served)
    }

    /// `remote`, or an agent that is served for this game. Nothing else ever gets a seat.
    pub(super) fn player(&self, game: &GameEntry, name: &str) -> Result<SeatConfig, ConfigError> {
        let players: Vec<_> =
            [(SeatRecord::REMOTE, None)].into_iter().chain(self.agents_of(game)).collect();
        let (player, program) = players[choose("player", name, players.iter().map(|it| it.0))?];
        Ok(SeatConfig { program: program.cloned(), ..SeatConfig::named(player) })
    }

    /// The names of the agents that are served for this game, each with its program if it is one.
    pub fn agents_of(
        &self,
        game: &GameEntry,
    ) -> impl Iterator<Item = (&str, Option<&Arc<Program>>)> {
        let built_in = game.agent_names().filter(|agent| self.built_in_agents.contains(agent));
        let programs = self.programs.iter().filter(|program| program.plays(game.name()));
        let programs = programs.map(|program| (program.name.as_str(), Some(program)));
        built_in.map(|name| (name, None)).chain(programs)
    }

    pub(super) fn agent_names(&self) -> Vec<String> {
        let programs = self.programs.iter().map(|program| program.name.to_string());
        self.built_in_agents.iter().map(ToString::to_string).chain(programs).collect()
    }
}

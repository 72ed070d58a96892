//! From a player's name to its actor.

use std::sync::Arc;

use actix::Actor;
use serde_json::Value;

use super::{Effort, GameEntry};
use crate::config::{ConfigError, Node, Program, SeatConfig, choose};
use crate::erased::AnyAgent;
use crate::journal::SeatRecord;
use crate::model::{Rng, Seat};
use crate::players::{Child, Computer, DeferredPlayer, Pool, ProcessPlayer, StartGate};
use crate::runtime::{JoinKind, JoinMatch, Subscription};
use crate::wire::from_host::AgentSetup;

pub const HUMAN: &str = "human";
/// The players that are not agents.
pub(super) const PEOPLE: [&str; 2] = [HUMAN, SeatRecord::REMOTE];

pub fn is_person(player: &str) -> bool {
    PEOPLE.contains(&player)
}

/// The kind of player in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Human,
    Remote,
    Agent,
}

/// A player that has been looked up and checked, and has not started.
pub struct ResolvedPlayer {
    /// Its built-in name, or the PLAYER that stands for its program.
    pub player: String,
    pub settings: Value,
    pub kind: PlayerKind,
}

/// People and remote players join a match themselves. The engine starts the agents.
pub enum PlayerKind {
    Human,
    Remote,
    Agent(AgentKind),
}

pub enum AgentKind {
    BuiltIn(AnyAgent, Effort),
    /// With its complete settings.
    Program(Arc<Program>, Value),
}

impl ResolvedPlayer {
    pub fn new(game: &GameEntry, seat: &SeatConfig) -> Result<Self, ConfigError> {
        if let Some(program) = &seat.program {
            return Self::of_program(game, program, seat);
        }
        let known = PEOPLE.into_iter().chain(game.agent_names());
        let index = choose("player", &seat.player.value, known);
        let index = index.map_err(|error| error.at(&seat.player.origin))?;

        if let Some(entry) = index.checked_sub(PEOPLE.len()).map(|index| &game.agents[index]) {
            let (agent, settings) = entry.make(&seat.settings)?;
            let kind = PlayerKind::Agent(AgentKind::BuiltIn(agent, entry.effort));
            return Ok(Self { player: entry.name.into(), settings, kind });
        }
        let player = PEOPLE[index];
        if !seat.settings.is_absent() {
            let error = ConfigError::new(format!("a {player} player has no settings"));
            return Err(error.help("remove them, or name an agent").at(seat.settings.origin()));
        }
        let kind = if player == HUMAN { PlayerKind::Human } else { PlayerKind::Remote };
        Ok(Self { player: player.into(), settings: Value::Null, kind })
    }

    fn of_program(
        game: &GameEntry,
        program: &Arc<Program>,
        seat: &SeatConfig,
    ) -> Result<Self, ConfigError> {
        if !program.plays(game.name()) {
            let error =
                ConfigError::new(format!("`{}` does not play {}", program.name, game.name()));
            return Err(error.help("see `games` in its agent.toml").at(&seat.player.origin));
        }
        let mut settings = Node::from(program.settings.clone());
        settings.overlay(seat.settings.clone());
        let settings = Value::Object(settings.read()?);
        let kind = PlayerKind::Agent(AgentKind::Program(Arc::clone(program), settings.clone()));
        Ok(Self { player: program.player.clone(), settings, kind })
    }

    pub fn role(&self) -> Role {
        match self.kind {
            PlayerKind::Human => Role::Human,
            PlayerKind::Remote => Role::Remote,
            PlayerKind::Agent(_) => Role::Agent,
        }
    }

    pub(super) fn program(&self) -> Option<&Arc<Program>> {
        match &self.kind {
            PlayerKind::Agent(AgentKind::Program(program, _)) => Some(program),
            _ => None,
        }
    }
}

impl AgentKind {
    /// Starts the agent's actors on this thread. Without a `pool`, even an agent that thinks answers
    /// there. A program gets a new process, unless one is `running` already; with a `gate`, only once
    /// its match has started.
    pub fn start(
        self,
        game: &Arc<GameEntry>,
        seat: Seat,
        mut rng: Rng,
        pool: Option<&Pool>,
        running: Option<Child>,
        gate: Option<StartGate>,
    ) -> JoinMatch {
        let (player, subscription) = match self {
            Self::BuiltIn(agent, effort) => {
                let pool = pool.filter(|_| effort == Effort::Thinking).cloned();
                let computer = Computer::new(agent, rng, pool, game.spec.is_real_time());
                (computer.start().recipient(), Subscription::Prompts)
            }
            Self::Program(program, settings) => {
                let setup = AgentSetup { settings, agent_seed: rng.next_u64().to_string() };
                let game = Arc::clone(game);
                let start = move || {
                    let child = running.unwrap_or_else(|| Child::spawn(&program));
                    ProcessPlayer::new(game, child, setup, program.retries).start().recipient()
                };
                let player = match gate {
                    Some(gate) => DeferredPlayer::new(gate, start).start().recipient(),
                    None => start(),
                };
                (player, Subscription::All)
            }
        };
        JoinMatch { player, kind: JoinKind::Assigned(seat), subscription }
    }
}

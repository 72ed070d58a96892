//! From a player's name to its actor.

use std::sync::Arc;
use std::time::Duration;

use actix::{Actor, Recipient};
use serde_json::Value;

use super::{Effort, Registration};
use crate::config::{ConfigError, Node, Program, SeatConfig, choose};
use crate::journal::SeatRecord;
use crate::model::{Agent, Game, Rng, Seats};
use crate::players::{Child, Computer, Human, Network, Part, Pool, ProcessPlayer, TuiState};
use crate::runtime::{Subscription, ToPlayer, catch_panic};
use crate::tui::terminal::{Face, Terminal};
use crate::wire::from_host::Briefing;

pub const HUMAN: &str = "human";

/// The kind of player in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Human,
    Remote,
    Agent,
}

/// A player that has been looked up and checked, and has not started.
pub struct ResolvedPlayer<G: Game> {
    /// Its name in the catalog, or the PLAYER that stands for its program.
    pub player: String,
    pub settings: Value,
    pub kind: PlayerKind<G>,
}

pub enum PlayerKind<G: Game> {
    Human,
    Remote,
    Agent(AgentKind<G>),
}

/// An agent of either kind.
pub enum AgentKind<G: Game> {
    BuiltIn(Box<dyn Agent<G>>, Effort),
    /// With its complete settings.
    Program(Arc<Program>, Value),
}

impl<G: Game> PlayerKind<G> {
    pub fn role(&self) -> Role {
        match self {
            Self::Human => Role::Human,
            Self::Remote => Role::Remote,
            Self::Agent(_) => Role::Agent,
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Agent(AgentKind::Program(program, _)) => Some(program),
            _ => None,
        }
    }
}

impl<G: Game> Registration<G> {
    pub(super) fn cast(&self, seat: &SeatConfig) -> Result<ResolvedPlayer<G>, ConfigError> {
        if let Some(program) = &seat.program {
            return Self::cast_program(program, seat);
        }
        let people = [HUMAN, SeatRecord::REMOTE];
        let known = people.into_iter().chain(self.agents.iter().map(|agent| agent.name));
        let index = choose("player", &seat.player.value, known);
        let index = index.map_err(|error| error.at(&seat.player.origin))?;

        if let Some(entry) = index.checked_sub(people.len()).map(|index| &self.agents[index]) {
            let (agent, settings) =
                catch_panic(|| (entry.make)(&seat.settings)).map_err(|panic| {
                    ConfigError::new(format!("`{}` cannot start: {panic}", entry.name))
                })??;
            let kind = PlayerKind::Agent(AgentKind::BuiltIn(agent, entry.effort));
            return Ok(ResolvedPlayer { player: entry.name.into(), settings, kind });
        }
        let player = people[index];
        if !seat.settings.is_absent() {
            let error = ConfigError::new(format!("a {player} player has no settings"));
            return Err(error.help("remove them, or name an agent").at(seat.settings.origin()));
        }
        let kind = if player == HUMAN { PlayerKind::Human } else { PlayerKind::Remote };
        Ok(ResolvedPlayer { player: player.into(), settings: Value::Null, kind })
    }

    fn cast_program(
        program: &Arc<Program>,
        seat: &SeatConfig,
    ) -> Result<ResolvedPlayer<G>, ConfigError> {
        if !program.plays(G::NAME) {
            let error = ConfigError::new(format!("`{}` does not play {}", program.name, G::NAME));
            return Err(error.help("see `games` in its agent.toml").at(&seat.player.origin));
        }
        let mut settings = Node::from(program.settings.clone());
        settings.overlay(seat.settings.clone());
        let settings = Value::Object(settings.read()?);
        let kind = PlayerKind::Agent(AgentKind::Program(Arc::clone(program), settings.clone()));
        Ok(ResolvedPlayer { player: program.player.clone(), settings, kind })
    }

    /// `locals` are the seats of the people at the terminal.
    pub(super) fn start_human(
        &self,
        rng: Rng,
        terminal: &Terminal,
        part: Part,
        network: Option<Network>,
        locals: Seats,
    ) -> Recipient<ToPlayer<G>> {
        let port = terminal.port();
        let screen = self.screen.filter(|_| port.gathering.face == Face::Screen);
        let match_keeps_pace = G::TICK.is_some() || (locals.is_empty() && network.is_none());
        let pace = if match_keeps_pace { Duration::ZERO } else { self.pace };
        let seeing = screen.map(|make| TuiState::new(make(rng.clone()), pace, locals));
        Human::new((self.dialogue)(rng), seeing, port, part, network).start().recipient()
    }
}

impl<G: Game> AgentKind<G> {
    /// Starts its actors. Without a `pool` even an agent that thinks answers in place. A program is
    /// started anew, unless it is `running` already.
    pub fn start(
        self,
        mut rng: Rng,
        pool: Option<&Pool>,
        running: Option<Child>,
    ) -> (Recipient<ToPlayer<G>>, Subscription) {
        match self {
            Self::BuiltIn(agent, effort) => {
                let pool = pool.filter(|_| effort == Effort::Thinking).cloned();
                (Computer::new(agent, rng, pool).start().recipient(), Subscription::Prompts)
            }
            Self::Program(program, settings) => {
                let child = running.unwrap_or_else(|| Child::spawn(&program));
                let briefing = Briefing { settings, agent_seed: rng.next_u64().to_string() };
                (ProcessPlayer::new(child, briefing).start().recipient(), Subscription::All)
            }
        }
    }
}

//! From a batch to matches with this worker's own games and programs. A batch only names them.

use std::rc::Rc;
use std::sync::Arc;

use super::fetched_agents::FetchedAgents;
use super::own_agents::OwnAgents;
use super::ready_program::{ReadyProgram, Unready};
use crate::arena::entry::StartCheck;
use crate::arena::nats::messages::{AgentKind, AgentSpec, Batch, BatchId, ProgramSpec, RELEASE};
use crate::arena::nats::queue::Queue;
use crate::arena::{Entrant, Job, WorkerOptions};
use crate::config::{ConfigError, Program};
use crate::engine::{GameEntry, Games};
use crate::model::Name;

pub struct Agents<'a> {
    games: &'a Games,
    command_name: &'a str,
    own: OwnAgents<'a>,
    fetched: Option<FetchedAgents<'a>>,
}

/// A batch that is ready to play.
pub struct Prepared {
    pub id: BatchId,
    pub game: &'static str,
    pub jobs: Vec<Job>,
    pub programs: Vec<Rc<ReadyProgram>>,
}

impl<'a> Agents<'a> {
    pub fn new(games: &'a Games, options: &'a WorkerOptions) -> Result<Self, ConfigError> {
        let fetched = options.fetches_agents.then(|| FetchedAgents::new(games, options));
        let (own, command_name) = (OwnAgents::new(games, options)?, &options.command_name);
        Ok(Self { games, command_name, own, fetched: fetched.transpose()? })
    }

    pub async fn prepare(&mut self, queue: &Queue, batch: Batch) -> Result<Prepared, Unready> {
        let game = self.games.get(&batch.game).map_err(Unready::because)?;
        if game.spec.rules != batch.rules {
            return Err(Unready::because(format!(
                "the arena has rules {} of {}, and this worker has rules {}; run the same release \
                 on both",
                batch.rules,
                game.name(),
                game.spec.rules
            )));
        }
        let (mut players, mut programs) = (Vec::new(), Vec::new());
        for AgentSpec { name, kind, settings, clock } in batch.players.iter() {
            let (player, program, code) = match kind {
                AgentKind::BuiltIn { player, release } => {
                    (built_in(game, player, release)?, None, None)
                }
                AgentKind::Program(spec) => {
                    let ready = self.program(queue, game, name, spec).await;
                    let ready = ready.map_err(|unready| unready.of_program(spec.code))?;
                    let program = limited(&ready.program, spec);
                    programs.push(ready);
                    (program.player.clone(), Some(program.into()), Some(spec.code))
                }
            };
            let (name, settings, clock) = (name.clone(), settings.clone(), *clock);
            // Its `code` keeps a process of an earlier version from being reused.
            let entrant =
                Entrant { name, player, program, settings, clock, code, tuned_from: None };
            players.push(Arc::new(entrant));
        }
        let job = |&seed| Job {
            game: game.name().into(),
            rules: batch.rules,
            options: Arc::clone(&batch.options),
            players: players.clone(),
            seed,
            wants_journal: batch.wants_journal,
        };
        let jobs = batch.seeds.iter().map(job).collect();
        Ok(Prepared { id: batch.id, game: game.name(), jobs, programs })
    }

    async fn program(
        &mut self,
        queue: &Queue,
        game: &GameEntry,
        name: &Name,
        spec: &ProgramSpec,
    ) -> Result<Rc<ReadyProgram>, Unready> {
        let starts = StartCheck { game: game.name(), command_name: self.command_name };
        match (self.own.get(name, spec, starts).await, &mut self.fetched) {
            (Some(Ok(ready)), _) => Ok(ready),
            (_, Some(fetched)) => fetched.get(queue, name, spec, starts).await,
            (Some(Err(unready)), None) => Err(unready),
            (None, None) => Err(Unready::because(format!(
                "it does not have the arena's code of `{name}`; put the same files in its \
                 --agents, or give it --fetch-agents"
            ))),
        }
    }
}

fn built_in(game: &GameEntry, player: &str, release: &str) -> Result<String, Unready> {
    if release != RELEASE {
        return Err(Unready::because(format!(
            "the arena has the built-in agents of release {release}, and this worker has those of \
             {RELEASE}; run the same release on both"
        )));
    }
    let known = game.agent_names().find(|&name| name == player).map(Into::into);
    known.ok_or_else(|| Unready::because(format!("it has no built-in agent `{player}`")))
}

/// With the arena's ceilings.
fn limited(program: &Program, spec: &ProgramSpec) -> Program {
    let (memory, startup) = (program.memory.min(spec.memory), program.startup.min(spec.startup));
    Program { memory, startup, ..program.clone() }
}

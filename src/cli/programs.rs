//! From the players that a user names to programs that are ready to run.

use std::sync::Arc;

use super::Failure;
use super::signals::Signals;
use crate::config::{ConfigError, Program, SeatConfig, choose};
use crate::engine::Catalog;
use crate::players::prepare;

const OTHER_PLAYERS: &str =
    "give a folder in ./agents, the path of an agent's folder, or exec:COMMAND";

/// Finds programs, and builds each once.
pub struct Programs<'a> {
    catalog: &'a Catalog,
    signals: &'a mut Signals,
    /// The built-in players to suggest for an unknown one.
    suggested: Vec<&'static str>,
    ready: Vec<Arc<Program>>,
}

impl<'a> Programs<'a> {
    pub fn new(catalog: &'a Catalog, signals: &'a mut Signals) -> Self {
        Self { catalog, signals, suggested: catalog.built_in().collect(), ready: Vec::new() }
    }

    /// For a command that seats no people.
    pub fn for_agents(catalog: &'a Catalog, signals: &'a mut Signals) -> Self {
        Self { suggested: catalog.agents(), ..Self::new(catalog, signals) }
    }

    /// Waits for slow work, which a signal cuts short.
    pub async fn unless_stopped<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Failure> {
        self.signals.or(work).await.ok_or_else(|| Failure::because("interrupted"))
    }

    pub async fn resolve_all(&mut self, seats: &mut [SeatConfig]) -> Result<(), Failure> {
        for seat in seats {
            self.resolve(seat).await?;
        }
        Ok(())
    }

    /// Gives the seat its program, if its player is one. A built-in name goes before a folder's.
    pub async fn resolve(&mut self, seat: &mut SeatConfig) -> Result<(), Failure> {
        if self.catalog.is_built_in(&seat.player.value) {
            return Ok(());
        }
        let located = |error: ConfigError| error.at(&seat.player.origin);
        let Some(program) = Program::find(&seat.player, &seat.base)? else {
            let installed = Program::installed();
            let mut known = self.suggested.clone();
            known.extend(installed.iter().map(|(name, _)| name.as_str()));
            let chosen = choose("player", &seat.player.value, known).map(drop);
            return Ok(chosen.map_err(|error| located(error.or_else(OTHER_PLAYERS)))?);
        };
        let program = Arc::new(program);
        if !self.ready.contains(&program) {
            self.unless_stopped(prepare(&program)).await?.map_err(located)?;
            self.ready.push(Arc::clone(&program));
        }
        seat.program = Some(program);
        Ok(())
    }
}

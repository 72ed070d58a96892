use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::{Games, Restrictions};
use crate::config::{ConfigError, Program, SeatConfig, choose, same_name, unknown_settings};
use crate::model::printable;
use crate::players::{PrepareError, prepare};

const OTHER_PLAYERS: &str =
    "give a folder in ./agents, the path of an agent's folder, or exec:COMMAND";

/// Finds the programs that seats name, and builds each once.
pub struct Programs<'a> {
    games: &'a Games,
    /// The built-in players to suggest for an unknown one.
    suggested: Vec<&'static str>,
    /// By their PLAYER strings.
    built: HashSet<String>,
    on_warning: &'a dyn Fn(&str),
    warned: RefCell<HashSet<String>>,
    pub restrictions: Restrictions,
}

impl<'a> Programs<'a> {
    pub fn new(games: &'a Games) -> Self {
        Self {
            games,
            suggested: games.built_in_players(),
            built: HashSet::new(),
            on_warning: &|_| {},
            warned: RefCell::default(),
            restrictions: Restrictions::default(),
        }
    }

    /// `on_warning` gets a line for each setting that an agent's `[settings]` lacks, once.
    #[must_use]
    pub fn with_warnings(self, on_warning: &'a dyn Fn(&str)) -> Self {
        Self { on_warning, ..self }
    }

    /// For a caller that seats no people.
    pub fn for_agents(games: &'a Games) -> Self {
        Self { suggested: games.agent_names(), ..Self::new(games) }
    }

    #[must_use]
    pub fn restricted(self, restrictions: Restrictions) -> Self {
        Self { restrictions, ..self }
    }

    /// For all the seats that the host will have.
    pub async fn resolve_all(&mut self, seats: &mut [SeatConfig]) -> Result<(), ConfigError> {
        for seat in seats {
            self.resolve(seat).await?;
        }
        self.restrictions.check_trust()
    }

    /// Finds and builds the seat's program, if its player is one.
    pub async fn resolve(&mut self, seat: &mut SeatConfig) -> Result<(), ConfigError> {
        self.find(seat)?;
        self.restrict(seat)?;
        self.build(seat).await.map_err(|error| match error {
            PrepareError::Program(error) => error,
            PrepareError::Host(fault) => ConfigError::new(fault),
        })
    }

    /// Applies the host's policy to the program that has been found for the seat.
    pub fn restrict(&mut self, seat: &mut SeatConfig) -> Result<(), ConfigError> {
        self.restrictions.apply(seat)?;
        self.warn_of_settings(seat);
        Ok(())
    }

    pub fn warn_of_settings(&self, seat: &SeatConfig) {
        let Some(program) = &seat.program else { return };
        for unknown in unknown_settings(program, &seat.settings) {
            let warning = format!("warning: `{}` is given the {unknown}", program.name);
            if self.warned.borrow_mut().insert(warning.clone()) {
                (self.on_warning)(&printable(&warning));
            }
        }
    }

    /// Each program is built again when it is next asked for.
    pub fn forget_builds(&mut self) {
        self.built.clear();
    }

    /// Builds the seat's program, if it has one. It must have been [restricted](Self::restrict).
    pub async fn build(&mut self, seat: &SeatConfig) -> Result<(), PrepareError> {
        let Some(program) = &seat.program else { return Ok(()) };
        if !self.built.contains(&program.player) {
            prepare(program).await.map_err(|error| match error {
                PrepareError::Program(error) => error.at(&seat.player.origin).into(),
                fault @ PrepareError::Host(_) => fault,
            })?;
            self.built.insert(program.player.clone());
        }
        Ok(())
    }

    /// Finds the seat's program, and runs nothing. A built-in name goes before a folder's.
    pub fn find(&self, seat: &mut SeatConfig) -> Result<(), ConfigError> {
        let name = &seat.player.value;
        // Users had folders of that name before it was built in.
        let is_own_mcts = self.games.iter().any(|game| game.is_search_agent(name))
            && Program::installed().iter().any(|(installed, _)| same_name(installed, name));
        if self.games.is_built_in(name) && !is_own_mcts {
            return Ok(());
        }
        seat.program = Program::find(&seat.player, &seat.base)?.map(Arc::new);
        if seat.program.is_some() {
            return Ok(());
        }
        let installed = Program::installed();
        let mut known = self.suggested.clone();
        known.extend(installed.iter().map(|(name, _)| name.as_str()));
        let chosen = choose("player", &seat.player.value, known).map(drop);
        chosen.map_err(|error| error.or_else(OTHER_PLAYERS).at(&seat.player.origin))
    }
}

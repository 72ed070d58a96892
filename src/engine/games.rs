use std::sync::Arc;

use itertools::Itertools;

use super::GameEntry;
use super::player::PEOPLE;
use crate::config::{ConfigError, Located, choose, same_name};
use crate::journal::{JournalError, ParsedJournal};

/// The games that a process can play, by name.
#[derive(Clone, Default)]
pub struct Games(Vec<Arc<GameEntry>>);

impl Games {
    /// Adds a game, or replaces the one of that name.
    pub fn insert(&mut self, game: Arc<GameEntry>) {
        match self.0.iter_mut().find(|old| old.name() == game.name()) {
            Some(old) => *old = game,
            None => self.0.push(game),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<GameEntry>> + Clone {
        self.0.iter()
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.iter().map(|game| game.name()).collect()
    }

    pub fn get(&self, name: &str) -> Result<&Arc<GameEntry>, ConfigError> {
        choose("game", name, self.names()).map(|index| &self.0[index])
    }

    /// As [`get`](Self::get), with an error that points at the name.
    pub fn find(&self, name: &Located<String>) -> Result<&Arc<GameEntry>, ConfigError> {
        self.get(&name.value).map_err(|error| error.at(&name.origin))
    }

    pub fn of_journal(&self, journal: &ParsedJournal) -> Result<&Arc<GameEntry>, JournalError> {
        let ParsedJournal { path, header, .. } = journal;
        self.get(&header.game)
            .map_err(|_| JournalError::OtherGame { path: path.clone(), game: header.game.clone() })
    }

    /// Whether `player` is `human`, `remote` or a built-in agent, and so not a program.
    pub fn is_built_in(&self, player: &str) -> bool {
        self.built_in_players().into_iter().any(|name| same_name(name, player))
    }

    pub(super) fn built_in_players(&self) -> Vec<&'static str> {
        PEOPLE.into_iter().chain(self.agent_names()).collect()
    }

    /// The name of each agent that plays any game, once.
    pub fn agent_names(&self) -> Vec<&'static str> {
        self.iter().flat_map(|game| game.agent_names()).unique().collect()
    }
}

//! From names to a running match. Here, and only here, a game's types are erased.

mod about;
mod any_game;
mod cast;
mod guest;
mod handle;
mod lineup;
mod opening;
mod registration;
mod rehearsal;
mod replay;
mod staging;
mod viewer;

use std::sync::Arc;

pub use about::{GameInfo, OptionInfo};
pub use any_game::AnyGame;
pub use cast::{HUMAN, Role};
pub use guest::Attendance;
pub use handle::{JoinEndpoint, Match};
use itertools::Itertools;
pub use lineup::Lineup;
pub use registration::{Effort, NoSettings, RANDOM, Registration};
pub use rehearsal::Rehearsal;
pub use staging::{ImportError, LaunchOptions, PreparedMatch, RestoreError};

use crate::config::{ConfigError, Located, choose, same_name};
use crate::journal::SeatRecord;
use crate::model::Game;
use crate::model::conformance::Violation;

/// The games on offer, with their agents. [`run`](crate::run) makes a command line of it.
#[derive(Clone, Default)]
pub struct Catalog {
    games: Vec<Arc<dyn AnyGame>>,
}

impl Catalog {
    /// A catalog with no games. [`games::catalog`](crate::games::catalog) has the bundled ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, or replaces the one of that name.
    #[must_use]
    pub fn with<G: Game>(mut self, registration: Registration<G>) -> Self {
        let game = Arc::new(registration);
        match self.games.iter_mut().find(|old| old.name() == G::NAME) {
            Some(old) => *old = game,
            None => self.games.push(game),
        }
        self
    }

    /// Runs [`conformance::check`](crate::conformance::check) on every game, with its default
    /// options and each number of seats.
    pub fn check_conformance(&self, seed: u64) -> Result<(), Violation> {
        self.games.iter().try_for_each(|game| game.check_conformance(seed))
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &Arc<dyn AnyGame>> + Clone {
        self.games.iter()
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.games().map(|game| game.name()).collect()
    }

    pub(crate) fn find(&self, name: &Located<String>) -> Result<&Arc<dyn AnyGame>, ConfigError> {
        let index = choose("game", &name.value, self.names());
        index.map(|index| &self.games[index]).map_err(|error| error.at(&name.origin))
    }

    /// Whether a PLAYER is no program.
    pub(crate) fn is_built_in(&self, player: &str) -> bool {
        self.built_in().any(|name| same_name(name, player))
    }

    pub(crate) fn built_in(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        [HUMAN, SeatRecord::REMOTE].into_iter().chain(self.agents())
    }

    /// The name of each agent that plays any game, once.
    pub(crate) fn agents(&self) -> Vec<&'static str> {
        self.games().flat_map(|game| game.agents()).unique().collect()
    }
}

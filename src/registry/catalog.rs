use std::collections::HashMap;

use super::Registration;
use crate::engine::{GameEntry, Games};
use crate::model::Game;
use crate::model::conformance::Violation;
use crate::tui::Frontend;

/// The available games, with their agents. [`run`](crate::run) makes a command line of it.
#[derive(Clone, Default)]
pub struct Catalog {
    pub(crate) games: Games,
    frontends: HashMap<&'static str, Frontend>,
}

impl Catalog {
    /// A catalog with no games. [`games::catalog`](crate::games::catalog) has the bundled ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, or replaces the one of that name.
    #[must_use]
    pub fn with<G: Game>(mut self, registration: Registration<G>) -> Self {
        self.games.insert(registration.entry.into());
        self.frontends.insert(G::NAME, registration.frontend);
        self
    }

    /// Runs [`conformance::check`](crate::conformance::check) on every game, with its default
    /// options and each number of seats.
    pub fn check_conformance(&self, seed: u64) -> Result<(), Violation> {
        self.games.iter().try_for_each(|game| game.check_conformance(seed))
    }

    /// `game` must be one of this catalog's.
    pub(crate) fn frontend(&self, game: &GameEntry) -> &Frontend {
        &self.frontends[game.name()]
    }
}

use std::collections::HashMap;
use std::sync::Arc;

use itertools::iproduct;

use super::Registration;
use crate::engine::simulator::{Error, Simulator};
use crate::engine::{GameEntry, Games};
use crate::model::Game;
use crate::model::conformance::Violation;
use crate::tui::Frontend;
use crate::web::{Assets, WebGame};

/// The available games, with their agents. [`run`](crate::run) makes a command line of it.
#[derive(Clone, Default)]
pub struct Catalog {
    pub(crate) games: Games,
    frontends: HashMap<&'static str, Frontend>,
    browser_modules: HashMap<&'static str, Assets>,
}

impl Catalog {
    /// A catalog with no games. [`games::catalog`](crate::games::catalog) has the bundled ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, or replaces the one of that name.
    #[must_use]
    pub fn with<G: Game>(mut self, registration: Registration<G>) -> Self {
        let Registration { entry, screen, browser_module, .. } = registration;
        self.frontends.insert(G::NAME, Frontend::new(entry.wording.clone(), screen));
        self.browser_modules.insert(G::NAME, browser_module);
        self.games.insert(entry.into());
        self
    }

    /// Runs [`conformance::check`](crate::conformance::check) on every game, with its default
    /// options and each preset, and with each number of seats. So it does with the checks of the
    /// optional traits that a game is registered with.
    pub fn check_conformance(&self, seed: u64) -> Result<(), Violation> {
        for game in self.games.iter() {
            let presets = [None].into_iter().chain(game.presets.iter().map(Some));
            for (preset, seats, check) in iproduct!(presets, game.spec.seats(), &game.checks) {
                check.run(preset, seats, seed)?;
            }
        }
        Ok(())
    }

    /// The game of this name, with `options` laid over the `preset` or its defaults. `options` is a
    /// JSON object, or `null`.
    pub fn simulator(
        &self,
        game: &str,
        preset: Option<&str>,
        options: &str,
    ) -> Result<Simulator, Error> {
        Simulator::new(self.games.get(game)?, preset, options)
    }

    /// `game` must be one of this catalog's.
    pub(crate) fn frontend(&self, game: &GameEntry) -> &Frontend {
        &self.frontends[game.name()]
    }

    /// `game` must be one of this catalog's.
    pub(crate) fn web_game(&self, game: &Arc<GameEntry>) -> WebGame {
        WebGame { entry: Arc::clone(game), module: self.browser_modules[game.name()] }
    }
}

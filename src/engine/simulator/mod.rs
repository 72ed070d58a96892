//! Matches of a game that is chosen by name, stepped by the caller: no actors, clocks or journal.
//! The Python package is built on this. Options, settings, views and events are JSON text, as on the
//! wire.
//!
//! ```
//! use playhouse::{Seat, Viewer};
//!
//! let simulator = playhouse::games::catalog().simulator("battleship", None, r#"{"size": 6}"#)?;
//! let mut state = simulator.start(1, 7)?;
//! state.apply(Seat::new(0), &simulator.parse_action("fire A1")?)?;
//! assert_eq!(state.view(Viewer::Seat(Seat::new(0))).legal().len(), 35);
//! # Ok::<(), playhouse::simulator::Error>(())
//! ```
//!
//! Values of different games must not be mixed, which panics. So does a panic of the game itself.

mod error;
mod player;
mod state;
mod view;

use std::sync::Arc;

pub use error::Error;
pub use player::Player;
use serde_json::Value;
pub use state::State;
pub use view::{Action, Encoding, View};

use super::GameEntry;
use crate::config::{ConfigError, Located, Node, Origin, choose};
use crate::erased::{AnyOptions, TypedOptions};
use crate::model::{Illegal, Rng, Seat, Seed, SetupError};

/// A game with its options. [`Catalog::simulator`](crate::Catalog::simulator) makes one.
#[derive(Clone)]
pub struct Simulator {
    game: Arc<GameEntry>,
    options: AnyOptions,
    typed_options: TypedOptions,
}

impl Simulator {
    pub(crate) fn new(
        game: &Arc<GameEntry>,
        preset: Option<&str>,
        options: &str,
    ) -> Result<Self, Error> {
        let preset = preset.map(|name| Located { value: name.into(), origin: Origin::default() });
        let given = game.local_options(preset.as_ref(), table("options", options)?)?;
        let options = game.new_match(&given, game.default_seats.len(), Seed(0))?.options;
        let typed_options = (game.simulation.read_options)(&options.to_json());
        let typed_options = typed_options.map_err(ConfigError::new)?;
        Ok(Self { game: Arc::clone(game), options, typed_options })
    }

    /// The game's name, in its own spelling.
    pub fn game(&self) -> &'static str {
        self.game.name()
    }

    /// The options, with every default filled in.
    pub fn options_json(&self) -> String {
        self.options.to_json().to_string()
    }

    /// How many seats `play` gives the game.
    pub fn default_seats(&self) -> usize {
        self.game.default_seats.len()
    }

    /// Whether its matches advance by [`State::tick`].
    pub fn is_real_time(&self) -> bool {
        self.game.spec.is_real_time()
    }

    /// The match that `play --seed` would start.
    pub fn start(&self, seats: usize, seed: u64) -> Result<State, Error> {
        SetupError::check_range("seats", seats, self.game.spec.seats())?;
        let start = self.game.simulation.start;
        Ok(State::new(self, seats, start(&self.typed_options, seats, Seed(seed).game_rng())?))
    }

    /// A match that `view` could have come from, by [`Sample`](crate::Sample). The same `seed` may
    /// give another match in a later release.
    pub fn sample(&self, view: &View, seed: u64) -> Result<State, Error> {
        let cannot = || ConfigError::new(format!("{} cannot be sampled", self.game()));
        let sampler = self.game.simulation.sampler.as_ref().ok_or_else(cannot)?;
        let sampled =
            (sampler.sample)(&self.typed_options, &view.observation, &mut Rng::new(seed))?;
        Ok(State::new(self, (sampler.seat_count)(&view.observation), sampled))
    }

    /// Reads a view as an agent is sent it.
    pub fn parse_view(&self, json: &str) -> Result<View, Error> {
        let read = serde_json::from_str(json).and_then(|it| (self.game.simulation.read_view)(&it));
        let observation = read.map_err(|why| {
            ConfigError::new(format!("that is not a view of {}: {why}", self.game()))
        })?;
        Ok(View { game: Arc::clone(&self.game), observation })
    }

    /// Reads an action in the game's notation.
    pub fn parse_action(&self, text: &str) -> Result<Action, Illegal> {
        self.game.spec.parse_action(text).map(Action).map_err(Illegal::new)
    }

    /// The built-in agent `name`, as it would play `seat` in the match with this `seed`. `settings`
    /// is a JSON object that is laid over its defaults, or `null`.
    pub fn player(
        &self,
        name: &str,
        settings: &str,
        seat: Seat,
        seed: u64,
    ) -> Result<Player, Error> {
        let entry = &self.game.agents[choose("agent", name, self.game.agent_names())?];
        let (agent, _) = entry.make(&table("settings", settings)?)?;
        Ok(Player::new(agent, seat, Seed(seed), &self.options))
    }
}

fn table(what: &str, json: &str) -> Result<Node, ConfigError> {
    match serde_json::from_str(json) {
        Ok(value @ (Value::Object(_) | Value::Null)) => Ok(value.into()),
        Ok(_) => Err(ConfigError::new(format!("the {what} must be a table of keys and values"))),
        Err(why) => Err(ConfigError::new(format!("cannot read the {what}: {why}"))),
    }
}

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::OptionInfo;
use super::cast::HUMAN;
use crate::config::{ConfigError, Node, ReadFolder};
use crate::journal::SeatRecord;
use crate::model::{Agent, Data, Game, Rng, SaveFormat, Seat, SetupError, Uniform};
use crate::text::{Dialogue, PlainDialogue};
use crate::tui::screen::Screen;

pub const RANDOM: &str = "random";
const USUAL_PACE: Duration = Duration::from_millis(250);

/// The settings of an agent, or the options of a game, that has none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NoSettings {}

/// How long an agent takes over an action, which decides where it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Microseconds. It answers in place, on the thread of its match.
    Cheap,
    /// Longer. It runs on a pool of threads, where it holds up nothing else.
    Thinking,
}

/// A game with what goes with it, for a [`Catalog`](super::Catalog).
pub struct Registration<G: Game> {
    pub(super) summary: &'static str,
    pub(super) default_seats: Vec<&'static str>,
    pub(super) dialogue: Box<MakeDialogue<G>>,
    pub(super) screen: Option<MakeScreen<G>>,
    pub(super) pace: Duration,
    pub(super) save_format: Option<Box<dyn SaveFormat<G>>>,
    pub(super) trial_options: Value,
    pub(super) folder_options: Vec<FolderOption>,
    pub(super) agents: Vec<AgentEntry<G>>,
}

type MakeDialogue<G> = dyn Fn(Rng) -> Box<dyn Dialogue<G>> + Send + Sync;

type MakeScreen<G> = fn(Rng) -> Box<dyn Screen<G>>;

/// Gives the agent, and its settings made complete.
type MakeAgent<G> = dyn Fn(&Node) -> Result<(Box<dyn Agent<G>>, Value), ConfigError> + Send + Sync;

pub(super) struct FolderOption {
    pub key: &'static str,
    pub read: ReadFolder,
}

pub(super) struct AgentEntry<G: Game> {
    pub name: &'static str,
    pub summary: &'static str,
    pub effort: Effort,
    pub settings: fn() -> Vec<OptionInfo>,
    pub make: Box<MakeAgent<G>>,
}

impl<G: Game> Registration<G> {
    /// The game with a plain console, the agent `random`, and a person against `random` as its
    /// default seats. `summary` is one line for `list`.
    ///
    /// # Panics
    /// If [`Game::NAME`] or [`Game::seats`] is not as they say it must be.
    pub fn new(summary: &'static str) -> Self {
        assert!(is_plain(G::NAME), "no game can be called {:?}", G::NAME);
        let (least, most) = G::seats().into_inner();
        assert!(1 <= least && least <= most && most <= Seat::LIMIT, "a game has 1 to 32 seats");
        let mut default_seats = vec![HUMAN];
        default_seats.resize(least, RANDOM);
        let dialogue = Box::new(|_| Box::new(PlainDialogue) as _);
        let bare = Self {
            summary,
            default_seats,
            dialogue,
            screen: None,
            pace: G::TICK.unwrap_or(USUAL_PACE),
            save_format: None,
            trial_options: Value::Null,
            folder_options: Vec::new(),
            agents: Vec::new(),
        };
        bare.agent(RANDOM, "picks any legal action", Effort::Cheap, |NoSettings {}| Ok(Uniform))
    }

    /// Who plays when no seats are given: `human` or an agent's name for each seat.
    #[must_use]
    pub fn default_seats(self, players: &[&'static str]) -> Self {
        Self { default_seats: players.to_vec(), ..self }
    }

    /// Replaces the plain console. Each dialogue is made with a random stream of its own.
    #[must_use]
    pub fn dialogue<D: Dialogue<G>>(self, make: impl Fn(Rng) -> D + Send + Sync + 'static) -> Self {
        Self { dialogue: Box::new(move |rng| Box::new(make(rng))), ..self }
    }

    /// Adds a full screen, on which agents' actions are shown `pace` apart.
    #[must_use]
    pub(crate) fn screen(self, make: MakeScreen<G>, pace: Duration) -> Self {
        Self { screen: Some(make), pace, ..self }
    }

    /// Lets `resume` import the game's own save files, and `export` write them.
    #[must_use]
    pub(crate) fn save_format(self, format: impl SaveFormat<G>) -> Self {
        Self { save_format: Some(Box::new(format)), ..self }
    }

    /// Lets a local user give the option `key` as the path of a folder, which `read` makes its value.
    #[must_use]
    pub(crate) fn folder_option(mut self, key: &'static str, read: ReadFolder) -> Self {
        self.folder_options.push(FolderOption { key, read });
        self
    }

    /// The options with which `check` tries an agent, if a match with the defaults can be very long.
    #[must_use]
    pub(crate) fn trial_options(self, trial_options: Value) -> Self {
        Self { trial_options, ..self }
    }

    /// Adds an agent, or replaces the one of that name. `summary` is one line for `list`. `make`
    /// gets the user's settings laid over the default ones, and checks their limits. It is called
    /// for each seat of each match, and also just to check a form or a config, so keep it cheap.
    ///
    /// # Panics
    /// If `name` is `human` or `remote`, or is not spelled as [`Game::NAME`] must be.
    #[must_use]
    pub fn agent<S: Data + Default, A: Agent<G>>(
        mut self,
        name: &'static str,
        summary: &'static str,
        effort: Effort,
        make: impl Fn(S) -> Result<A, SetupError> + Send + Sync + 'static,
    ) -> Self {
        assert!(
            is_plain(name) && ![HUMAN, SeatRecord::REMOTE].contains(&name),
            "no agent can be called {name:?}"
        );
        let make = Box::new(move |given: &Node| {
            let settings: S = given.read_over_default()?;
            let complete = json!(settings);
            let agent = make(settings).map_err(|error| given.blame(&error))?;
            Ok((Box::new(agent) as _, complete))
        });
        let entry = AgentEntry { name, summary, effort, settings: OptionInfo::all::<S>, make };
        match self.agents.iter_mut().find(|old| old.name == name) {
            Some(old) => *old = entry,
            None => self.agents.push(entry),
        }
        self
    }
}

/// Whether it can stand in a command line and in a file's name, and has no other spelling.
fn is_plain(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'))
    };
    name.split('-').all(is_word)
}

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::ReadFolder;
use crate::engine::{
    AgentEntry, AgentRole, Check, Effort, FolderOption, GameEntry, Preset, RANDOM, SaveCodec,
    is_person,
};
use crate::erased::{Encoder, Sampler};
use crate::model::{
    Agent, Data, Encode, Game, Mcts, Rng, Sample, SaveFormat, Seat, SetupError, Uniform,
    conformance,
};
use crate::text::{Dialogue, ScoreText};
use crate::tui::ScreenFactory;
use crate::tui::screen::Screen;
use crate::web::Assets;

/// The settings of an agent, or the options of a game, that has none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NoSettings {}

/// Builds a game's entry for a [`Catalog`](super::Catalog).
pub struct Registration<G: Game> {
    pub(super) entry: GameEntry,
    pub(super) screen: Option<ScreenFactory>,
    pub(super) browser_module: Assets,
    game: PhantomData<fn(G)>,
}

impl<G: Game> Registration<G> {
    /// The game with a plain console, the agent `random`, and a person against `random` as its
    /// default seats. `summary` is one line for `list`.
    ///
    /// # Panics
    /// If [`Game::NAME`] or [`Game::seats`] is not as they say it must be.
    pub fn new(summary: &'static str) -> Self {
        assert!(is_valid_name(G::NAME), "no game can be called {:?}", G::NAME);
        let (min, max) = G::seats().into_inner();
        assert!(1 <= min && min <= max && max <= Seat::LIMIT, "a game has 1 to 32 seats");
        Self {
            entry: GameEntry::new::<G>(summary),
            screen: None,
            browser_module: &[],
            game: PhantomData,
        }
        .agent(RANDOM, "picks any legal action", Effort::Cheap, |NoSettings {}| Ok(Uniform))
    }

    /// Who plays when no seats are given: `human` or an agent's name for each seat.
    #[must_use]
    pub fn default_seats(mut self, players: &[&'static str]) -> Self {
        self.entry.default_seats = players.to_vec();
        self
    }

    /// Has forms offer its agents as companions, since all seats are on one side.
    #[must_use]
    pub(crate) fn cooperative(mut self) -> Self {
        self.entry.agent_role = AgentRole::Companion;
        self
    }

    /// Adds a named set of options, or replaces the one of that name. `summary` is one line for
    /// `list` and for forms, which start with the first preset. Commands use none unless asked to.
    ///
    /// # Panics
    /// If `name` is not spelled as [`Game::NAME`] must be.
    #[must_use]
    pub fn preset(
        mut self,
        name: &'static str,
        summary: &'static str,
        options: G::Options,
    ) -> Self {
        add_preset(&mut self.entry.presets, Preset::new(name, summary, &options));
        self
    }

    /// Replaces the plain console. Each dialogue is made with a random stream of its own.
    #[must_use]
    pub fn dialogue<D: Dialogue<G>>(
        mut self,
        make: impl Fn(Rng) -> D + Send + Sync + 'static,
    ) -> Self {
        self.entry.wording.set_dialogue(make);
        self
    }

    /// Lets a [`Simulator`](crate::simulator::Simulator) sample the game. A game in turns also gets
    /// the agent `mcts`, so call it after adding the agents that forms should offer.
    #[must_use]
    pub fn sampling(mut self) -> Self
    where
        G: Sample,
    {
        self.entry.simulation.sampler = Some(Sampler::of::<G>());
        self.entry.checks.push(Check::new::<G>(conformance::check_sampling::<G>));
        if G::TICK.is_some() {
            return self;
        }
        self.agent(
            Mcts::NAME,
            "searches by simulating matches to their end",
            Effort::Thinking,
            Mcts::new,
        )
    }

    /// Lets a [`Simulator`](crate::simulator::Simulator) give the game's views and actions as numbers.
    #[must_use]
    pub fn encoding(mut self) -> Self
    where
        G: Encode,
    {
        self.entry.simulation.encoder = Some(Encoder::of::<G>());
        self.entry.checks.push(Check::new::<G>(conformance::check_encoding::<G>));
        self
    }

    /// Adds a full screen, on which agents' actions are shown `pace` apart.
    #[must_use]
    pub(crate) fn screen<S: Screen<G>>(mut self, make: fn(Rng) -> S, pace: Duration) -> Self {
        self.screen = Some(ScreenFactory::new(make, pace));
        self
    }

    /// Replaces the browser's text board by these files: `main.js`, `style.css`, `cover.svg`, and
    /// what they import.
    #[must_use]
    pub(crate) fn browser_module(mut self, files: Assets) -> Self {
        self.browser_module = files;
        self
    }

    /// Answers a client's `hint`.
    #[must_use]
    pub(crate) fn hint(mut self, work_out: fn(&G::View) -> Value) -> Self {
        self.entry.hint = Some(Arc::new(move |observation| work_out(observation.view::<G>())));
        self
    }

    /// Says what the game's score counts.
    #[must_use]
    pub(crate) fn score_text(mut self, score_text: ScoreText) -> Self {
        self.entry.wording.score_text = score_text;
        self
    }

    /// Lets `resume` import the game's own save files, and `export` write them.
    #[must_use]
    pub(crate) fn save_format(mut self, format: impl SaveFormat<G>) -> Self {
        self.entry.save_codec = Some(SaveCodec::new(format));
        self
    }

    /// Lets a local user give the option `key` as the path of a folder, which `read` makes its value.
    #[must_use]
    pub(crate) fn folder_option(mut self, key: &'static str, read: ReadFolder) -> Self {
        self.entry.folder_options.push(FolderOption { key, read });
        self
    }

    /// The options with which `check` tries an agent, if a match with the defaults can be very long.
    #[must_use]
    pub(crate) fn trial_options(mut self, options: Value) -> Self {
        self.entry.trial_options = options;
        self
    }

    /// Adds an agent, or replaces the one of that name. `summary` is one line for `list`. `make`
    /// gets the user's settings laid over the default ones, and checks their limits. It is called
    /// for each seat of each match, and also just to check a form or a config, so keep it cheap.
    ///
    /// Forms offer `random` as Easy, and the first two agents that are added as Normal and Hard.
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
        add_agent(&mut self.entry.agents, AgentEntry::new::<G, S, A>(name, summary, effort, make));
        self
    }
}

fn add_agent(agents: &mut Vec<AgentEntry>, agent: AgentEntry) {
    let name = agent.name;
    assert!(is_valid_name(name) && !is_person(name), "no agent can be called {name:?}");
    match agents.iter_mut().find(|old| old.name == name) {
        Some(old) => *old = agent,
        None => agents.push(agent),
    }
}

fn add_preset(presets: &mut Vec<Preset>, preset: Preset) {
    assert!(is_valid_name(preset.name), "no preset can be called {:?}", preset.name);
    match presets.iter_mut().find(|old| old.name == preset.name) {
        Some(old) => *old = preset,
        None => presets.push(preset),
    }
}

/// Whether it can stand in a command line and in a file's name, and has no other spelling.
fn is_valid_name(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'))
    };
    name.split('-').all(is_word)
}

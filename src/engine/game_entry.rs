use std::sync::LazyLock;

use schemars::Schema;
use serde_json::{Value, json};

use super::option_info::input_schema;
use super::{AgentEntry, AgentRole, Check, HUMAN, OptionInfo, Preset, RANDOM, SaveCodec};
use crate::config::{ConfigError, Located, Node, ReadFolder, choose, same_name};
use crate::erased::{AnyOptions, GameSpec, Simulation, erase_state};
use crate::model::{Game, Mcts, Names, Seats, Seed, SetupError, Viewer, conformance};
use crate::players::{HintFn, RemoteGame};
use crate::runtime::{MatchState, catch_panic};
use crate::text::Wording;
use crate::wire::{Codec, schema_of};

/// A game and its built-in agents, without the game's types.
pub struct GameEntry {
    pub spec: &'static GameSpec,
    pub codec: Codec,
    pub wording: Wording,
    pub hint: Option<HintFn>,
    pub simulation: Simulation,
    /// One line for `list`.
    pub summary: &'static str,
    pub default_seats: Vec<&'static str>,
    /// Forms offer the first three as levels.
    pub agents: Vec<AgentEntry>,
    pub agent_role: AgentRole,
    /// Forms start with the first.
    pub presets: Vec<Preset>,
    pub folder_options: Vec<FolderOption>,
    pub save_codec: Option<SaveCodec>,
    /// The options with which `check` tries an agent.
    pub trial_options: Value,
    pub checks: Vec<Check>,
    pub(super) default_options: LazyLock<Value>,
    new_match: fn(&Node, usize, Seed) -> Result<MatchState, ConfigError>,
    options: fn() -> Vec<OptionInfo>,
    input_schema: fn() -> Value,
    schemas: fn() -> [Schema; 3],
}

/// An option that a local user may give as the path of a folder.
pub struct FolderOption {
    pub key: &'static str,
    pub read: ReadFolder,
}

impl GameEntry {
    /// An entry with no agents yet, whose default seats are a person against `random`.
    pub fn new<G: Game>(summary: &'static str) -> Self {
        let mut default_seats = vec![HUMAN];
        default_seats.resize(*G::seats().start(), RANDOM);
        Self {
            spec: GameSpec::of::<G>(),
            codec: Codec::of::<G>(),
            wording: Wording::new::<G>(),
            hint: None,
            simulation: Simulation::of::<G>(),
            summary,
            default_seats,
            agents: Vec::new(),
            agent_role: AgentRole::Opponent,
            presets: Vec::new(),
            folder_options: Vec::new(),
            save_codec: None,
            trial_options: Value::Null,
            default_options: LazyLock::new(|| json!(G::Options::default())),
            new_match: new_match::<G>,
            options: OptionInfo::list::<G::Options>,
            input_schema: input_schema::<G::Options>,
            schemas: || {
                [schema_of::<G::Options>(), schema_of::<G::View>(), schema_of::<G::Event>()]
            },
            checks: vec![Check::new::<G>(conformance::check::<G>)],
        }
    }

    pub fn name(&self) -> &'static str {
        self.spec.name
    }

    pub fn agent_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.agents.iter().map(|agent| agent.name)
    }

    /// Whether `agent` is the `mcts` that sampling has given the game.
    pub fn is_search_agent(&self, agent: &str) -> bool {
        self.simulation.sampler.is_some() && same_name(agent, Mcts::NAME)
    }

    pub fn options(&self) -> Vec<OptionInfo> {
        let mut options = (self.options)();
        for option in &mut options {
            let table = option.key.split('.').next();
            if let Some(folder) = self.folder_options.iter().find(|it| table == Some(it.key)) {
                *option = OptionInfo::of_folder(folder.key);
            }
        }
        options.dedup_by(|one, other| one.key == other.key);
        options
    }

    /// The JSON Schemas of its complete options, of those that `create` takes, and of its view and event.
    pub fn schemas(&self) -> Value {
        let [options, view, event] = (self.schemas)();
        json!({"options": options, "create_options": (self.input_schema)(), "view": view, "event": event})
    }

    /// `options` laid over the named preset, if one is named.
    pub fn with_preset(
        &self,
        name: Option<&Located<String>>,
        options: Node,
    ) -> Result<Node, ConfigError> {
        let Some(Located { value: name, origin }) = name else { return Ok(options) };
        if self.presets.is_empty() {
            let error = ConfigError::new(format!("{} has no presets", self.name()));
            return Err(error.help("set its options one by one").at(origin));
        }
        let index = choose("preset", name, self.presets.iter().map(|preset| preset.name));
        let mut merged =
            Node::from(self.presets[index.map_err(|error| error.at(origin))?].options.clone());
        merged.overlay(options);
        Ok(merged)
    }

    /// Replaces each option that names a folder by what the folder holds. It is only for a local
    /// user's options, never a peer's.
    pub fn read_folders(&self, options: Node) -> Result<Node, ConfigError> {
        let mut folders = self.folder_options.iter();
        folders.try_fold(options, |options, folder| options.with_folder(folder.key, folder.read))
    }

    /// A local user's `options`, with their folders read, laid over the preset.
    pub fn local_options(
        &self,
        preset: Option<&Located<String>>,
        options: Node,
    ) -> Result<Node, ConfigError> {
        self.with_preset(preset, self.read_folders(options)?)
    }

    /// Stored options, with the default of each option that the game has gained since. None if the
    /// game refuses them.
    pub fn complete_options(&self, stored: &Value, seats: usize) -> Option<Value> {
        let state = self.new_match(&stored.clone().into(), seats, Seed(0)).ok()?;
        Some(state.options.to_json())
    }

    pub(super) fn new_match(
        &self,
        options: &Node,
        seats: usize,
        seed: Seed,
    ) -> Result<MatchState, ConfigError> {
        let blame = |error| options.blame(&error);
        SetupError::check_range("seats", seats, self.spec.seats()).map_err(blame)?;
        catch_panic(|| (self.new_match)(options, seats, seed)).map_err(|panic| {
            blame(SetupError::new("options", format!("made the game fail: {panic}")))
        })?
    }
}

impl RemoteGame for GameEntry {
    fn spec(&self) -> &'static GameSpec {
        self.spec
    }

    fn codec(&self) -> Codec {
        self.codec
    }

    fn wording(&self) -> &Wording {
        &self.wording
    }

    fn hint(&self) -> Option<&HintFn> {
        self.hint.as_ref()
    }

    fn level(&self, options: &AnyOptions) -> String {
        super::level::name(self, &options.to_json())
    }

    /// A dialogue needs a view, and a match has none before it starts, so another one is set up.
    fn rules(&self, options: &AnyOptions, names: &Names) -> String {
        let mut narrator = self.wording.narrator();
        if let Ok(state) = self.new_match(&options.to_json().into(), names.seats().count(), Seed(0))
        {
            narrator.narrate(state.game().observe(Viewer::Spectator), None, Seats::NONE);
        }
        narrator.rules().to_string()
    }
}

fn new_match<G: Game>(given: &Node, seats: usize, seed: Seed) -> Result<MatchState, ConfigError> {
    let options: G::Options = given.read_over_default()?;
    let game = G::new(&options, seats, seed.game_rng()).map_err(|error| given.blame(&error))?;
    Ok(MatchState::new(GameSpec::of::<G>(), AnyOptions::new(options), erase_state(game), seats))
}

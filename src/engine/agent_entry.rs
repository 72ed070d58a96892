use serde_json::{Value, json};

use super::OptionInfo;
use crate::config::{ConfigError, Node};
use crate::erased::AnyAgent;
use crate::model::{Agent, Data, Game, SetupError};
use crate::runtime::catch_panic;

/// The agent that every game has.
pub const RANDOM: &str = "random";

/// How long an agent takes over an action, which decides where it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Microseconds. It answers on the thread of its match.
    Cheap,
    /// Longer. It runs on a pool of threads, where it delays nothing else.
    Thinking,
}

/// A built-in agent of some game.
pub struct AgentEntry {
    pub name: &'static str,
    pub summary: &'static str,
    pub effort: Effort,
    settings: fn() -> Vec<OptionInfo>,
    make: Box<MakeAgent>,
}

type MakeAgent = dyn Fn(&Node) -> Result<(AnyAgent, Value), ConfigError> + Send + Sync;

impl AgentEntry {
    pub fn new<G: Game, S: Data + Default, A: Agent<G>>(
        name: &'static str,
        summary: &'static str,
        effort: Effort,
        make: impl Fn(S) -> Result<A, SetupError> + Send + Sync + 'static,
    ) -> Self {
        let make = Box::new(move |given: &Node| {
            let settings: S = given.read_over_default()?;
            let complete = json!(settings);
            let agent = make(settings).map_err(|error| given.blame(&error))?;
            Ok((AnyAgent::new::<G>(agent), complete))
        });
        Self { name, summary, effort, settings: OptionInfo::list::<S>, make }
    }

    pub fn settings(&self) -> Vec<OptionInfo> {
        (self.settings)()
    }

    /// Makes an agent, and returns it with its complete settings.
    pub(super) fn make(&self, settings: &Node) -> Result<(AnyAgent, Value), ConfigError> {
        catch_panic(|| (self.make)(settings))
            .map_err(|panic| ConfigError::new(format!("`{}` cannot start: {panic}", self.name)))?
    }
}

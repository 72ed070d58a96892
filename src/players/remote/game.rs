use std::sync::{Arc, OnceLock};

use serde_json::Value;

use crate::erased::{AnyOptions, GameSpec, Observation};
use crate::model::Names;
use crate::text::Wording;
use crate::wire::Codec;
use crate::wire::from_host::DisplaySetup;

/// Works out a game's hint from a view. It may be slow.
pub type HintFn = Arc<dyn Fn(&Observation) -> Value + Send + Sync>;

/// What a [`Remote`](super::Remote) needs of its game.
pub trait RemoteGame: Send + Sync {
    fn spec(&self) -> &'static GameSpec;

    fn codec(&self) -> Codec;

    fn wording(&self) -> &Wording;

    fn hint(&self) -> Option<&HintFn>;

    /// What records call these options.
    fn level(&self, options: &AnyOptions) -> String;

    /// The rules in plain words, for a match with these options and players.
    fn rules(&self, options: &AnyOptions, names: &Names) -> String;
}

/// What all the remote players and spectators of one match share.
pub struct RemoteMatch {
    pub(super) game: Arc<dyn RemoteGame>,
    pub(super) setup: DisplaySetup,
    rules: OnceLock<String>,
}

impl RemoteMatch {
    pub fn new(game: Arc<dyn RemoteGame>, setup: DisplaySetup) -> Arc<Self> {
        Arc::new(Self { game, setup, rules: OnceLock::new() })
    }

    pub(super) fn rules(&self, options: &AnyOptions, names: &Names) -> String {
        self.rules.get_or_init(|| self.game.rules(options, names)).clone()
    }
}

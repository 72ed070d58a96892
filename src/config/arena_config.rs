use std::path::{Path, PathBuf};

use super::{
    ConfigError, HandInConfig, Located, NatsConfig, Node, ProgramPolicy, SeatConfig, SiteConfig,
    TimeLimit,
};
use crate::model::Seed;

/// A parsed tournament file. Game and agent names are not resolved yet.
#[derive(Default)]
pub struct ArenaConfig {
    pub game: Located<String>,
    pub seed: Option<Seed>,
    pub clock: Option<TimeLimit>,
    /// It lies under `options`.
    pub preset: Option<Located<String>>,
    pub options: Node,
    pub agents: Vec<SeatConfig>,
    pub hand_ins: HandInConfig,
    pub programs: ProgramPolicy,
    pub site: SiteConfig,
    pub nats: NatsConfig,
    pub players: Option<usize>,
    pub games: Option<u32>,
    pub max_matches: Option<u64>,
    pub sprt: Option<Located<[f64; 2]>>,
    pub out: Option<PathBuf>,
    pub gauntlet: Option<Located<String>>,
    pub anchor: Option<Located<String>>,
    /// Each is `NAME.KEY=A,B`.
    pub tune: Vec<Located<String>>,
    pub watch: bool,
}

impl ArenaConfig {
    pub fn load(path: &Path) -> Result<Self, ConfigError> {
        const KEYS: &[&str] = &[
            "game",
            "seed",
            "clock",
            "preset",
            "options",
            "agents",
            "hand_ins",
            "players",
            "games",
            "max_matches",
            "sprt",
            "out",
            "gauntlet",
            "anchor",
            "tune",
            "watch",
        ];
        let file = Node::load(path)?;
        let fields =
            file.fields(&[KEYS, ProgramPolicy::KEYS, SiteConfig::KEYS, NatsConfig::KEYS].concat())?;
        Ok(Self {
            game: fields.required("game", "\"NAME\"")?,
            seed: fields.optional("seed")?,
            clock: fields.optional("clock")?,
            preset: fields.located("preset")?,
            options: fields.node("options"),
            agents: SeatConfig::read_all("agents", &fields.node("agents"), path)?,
            hand_ins: HandInConfig::read(&fields.node("hand_ins"), path)?,
            programs: ProgramPolicy::read(&fields, path)?,
            site: SiteConfig::read(&fields)?,
            nats: NatsConfig::read(&fields, path)?,
            players: fields.optional("players")?,
            games: fields.optional("games")?,
            max_matches: fields.optional("max_matches")?,
            sprt: fields.located("sprt")?,
            out: fields.path("out", path)?,
            gauntlet: fields.located("gauntlet")?,
            anchor: fields.located("anchor")?,
            tune: match fields.located("tune") {
                Ok(one) => one.into_iter().collect(),
                Err(_) => fields.located_list("tune")?.unwrap_or_default(),
            },
            watch: fields.optional("watch")?.unwrap_or_default(),
        })
    }
}

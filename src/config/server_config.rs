use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::network::read_text;
use super::time_limit::finite;
use super::{ConfigError, Located, NetworkConfig, Node, ProgramPolicy, SeatConfig, TimeLimit};
use crate::model::SetupError;

const MINUTE: Duration = Duration::from_secs(60);
const MAX_LIMIT: usize = 10_000_000;

/// A match server, as its file describes it. Its names are not yet looked up.
#[derive(Debug, Default)]
pub struct ServerConfig {
    pub network: NetworkConfig,
    pub programs: ProgramPolicy,
    pub log_dir: Option<PathBuf>,
    /// None for all of them, as with the agents.
    pub games: Option<Vec<Located<String>>>,
    pub agents: Option<Vec<SeatConfig>>,
    /// Where to serve `/metrics` and `/healthz`.
    pub metrics: Option<Located<String>>,
    /// Whether each action reaches the disk before it is confirmed.
    pub sync: bool,
    /// Whether ticks wait for every seat.
    pub lockstep: bool,
    pub times: Times,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Times {
    /// For one action of a remote seat.
    pub clock: TimeLimit,
    /// From a seat being gone to its forfeit.
    #[serde(deserialize_with = "finite")]
    pub absence: Duration,
    /// Takes the place of a shorter `clock` and `absence`, for a person at a page whom nobody waits for.
    pub alone: TimeLimit,
    /// From creating a match to its expiry, if it has not started.
    #[serde(deserialize_with = "finite")]
    pub unfilled: Duration,
    /// For returning to a match that is over.
    #[serde(deserialize_with = "finite")]
    pub finished: Duration,
    pub keep_journals: TimeLimit,
    #[serde(deserialize_with = "finite")]
    pub hello: Duration,
    #[serde(deserialize_with = "finite")]
    pub ping: Duration,
    #[serde(deserialize_with = "finite")]
    pub silence: Duration,
    /// Between the lines that report the load.
    pub report: TimeLimit,
    /// It has no effect. Files of earlier releases may have it.
    pub batch: TimeLimit,
}

impl Default for Times {
    fn default() -> Self {
        Self {
            clock: TimeLimit(Some(5 * MINUTE)),
            absence: 5 * MINUTE,
            alone: TimeLimit(Some(60 * MINUTE)),
            unfilled: 10 * MINUTE,
            finished: 5 * MINUTE,
            keep_journals: TimeLimit(Some(30 * 24 * 60 * MINUTE)),
            hello: Duration::from_secs(10),
            ping: Duration::from_secs(5),
            silence: MINUTE,
            report: TimeLimit(Some(Duration::from_secs(10))),
            batch: TimeLimit(None),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Limits {
    pub matches: usize,
    pub matches_per_address: usize,
    pub links: usize,
    pub links_per_address: usize,
    /// Unfinished matches in which no remote seat plays.
    pub unattended: usize,
    pub unattended_per_address: usize,
    /// How many agents may run as child processes.
    pub programs: usize,
    pub programs_per_address: usize,
    /// The size of all journals in the log folder.
    pub journals_mib: usize,
    /// What the matches of one address may write in a day.
    pub journals_mib_per_address: usize,
    /// How many matches that are over can be returned to.
    pub finished: usize,
    /// How much may wait for a slow reader.
    pub unread_kib: usize,
    /// The same for all readers together.
    pub unread_total_mib: usize,
    /// For matches and their links. 0 is one for each core, as with the thinkers.
    pub threads: usize,
    /// For agents that think.
    pub thinkers: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            matches: 20_000,
            matches_per_address: 10_000,
            links: 50_000,
            links_per_address: 25_000,
            unattended: 4096,
            unattended_per_address: 256,
            programs: 64,
            programs_per_address: 48,
            journals_mib: 16_384,
            journals_mib_per_address: 4096,
            finished: 1000,
            unread_kib: 4096,
            unread_total_mib: 64,
            threads: 0,
            thinkers: 0,
        }
    }
}

impl ServerConfig {
    pub fn load(path: &Path) -> Result<Self, ConfigError> {
        const KEYS: &[&str] =
            &["log_dir", "games", "agents", "metrics", "sync", "lockstep", "times", "limits"];
        let file = Node::load(path)?;
        let fields = file.fields(&[KEYS, NetworkConfig::KEYS, ProgramPolicy::KEYS].concat())?;
        let agent = |player| SeatConfig {
            base: path.parent().unwrap_or(path).into(),
            ..SeatConfig::of_player(player)
        };
        let config = Self {
            network: NetworkConfig::read(&fields, path)?,
            programs: ProgramPolicy::read(&fields, path)?,
            log_dir: fields.path("log_dir", path)?,
            games: fields.located_list("games")?,
            agents: fields
                .located_list("agents")?
                .map(|agents| agents.into_iter().map(agent).collect()),
            metrics: read_text(&fields, "metrics", "127.0.0.1:7880")?,
            sync: fields.optional("sync")?.unwrap_or_default(),
            lockstep: fields.optional("lockstep")?.unwrap_or_default(),
            times: fields.optional("times")?.unwrap_or_default(),
            limits: fields.optional("limits")?.unwrap_or_default(),
        };
        config.check().map_err(|error| file.blame(&error))?;
        Ok(config)
    }

    fn check(&self) -> Result<(), SetupError> {
        let limits = &self.limits;
        for (key, value, allowed) in [
            ("matches", limits.matches, 1..=MAX_LIMIT),
            ("matches_per_address", limits.matches_per_address, 1..=MAX_LIMIT),
            ("links", limits.links, 1..=MAX_LIMIT),
            ("links_per_address", limits.links_per_address, 1..=MAX_LIMIT),
            ("programs", limits.programs, 1..=MAX_LIMIT),
            ("programs_per_address", limits.programs_per_address, 1..=MAX_LIMIT),
            ("unattended", limits.unattended, 1..=MAX_LIMIT),
            ("unattended_per_address", limits.unattended_per_address, 1..=MAX_LIMIT),
            ("journals_mib", limits.journals_mib, 1..=MAX_LIMIT),
            ("journals_mib_per_address", limits.journals_mib_per_address, 1..=MAX_LIMIT),
            ("unread_total_mib", limits.unread_total_mib, 1..=MAX_LIMIT),
            ("finished", limits.finished, 0..=MAX_LIMIT),
            ("unread_kib", limits.unread_kib, 1..=1 << 20),
            ("threads", limits.threads, 0..=1024),
            ("thinkers", limits.thinkers, 0..=1024),
        ] {
            SetupError::check_range(&format!("limits.{key}"), value, allowed)?;
        }
        if self.times.silence <= self.times.ping {
            let problem =
                "must be longer than `times.ping`, or no peer is asked before it is dropped";
            return Err(SetupError::new("times.silence", problem));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field_names(value: impl std::fmt::Debug) -> Vec<String> {
        let text = format!("{value:#?}");
        let fields = text.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(':'));
        fields.map(|(name, _)| name.to_owned()).filter(|name| !name.starts_with(' ')).collect()
    }

    #[test]
    fn the_ready_file_shows_the_defaults() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/config/server.toml");
        let config = ServerConfig::load(Path::new(path)).unwrap();
        assert_eq!((config.times, config.limits), (Times::default(), Limits::default()));
        assert!(!config.sync && !config.lockstep);
        assert_eq!(config.network.listen.unwrap().value, "127.0.0.1:7878");

        // A key that is left out gets its default too, so the values above do not show it is there.
        let text = std::fs::read_to_string(path).unwrap();
        let file: toml::Table = text.parse().unwrap();
        for (table, keys) in
            [("times", field_names(config.times)), ("limits", field_names(config.limits))]
        {
            assert!(!keys.is_empty());
            for key in keys.into_iter().filter(|key| key != "batch") {
                assert!(file[table].get(&key).is_some(), "no {table}.{key}");
            }
        }
        let mut keys = field_names(ServerConfig::default());
        keys.retain(|key| key != "network" && key != "programs");
        keys.extend(field_names(NetworkConfig::default()));
        keys.extend(field_names(ProgramPolicy::default()));
        for key in keys {
            assert!(file.contains_key(&key) || text.contains(&format!("\n# {key} = ")), "no {key}");
        }
    }
}

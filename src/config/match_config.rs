use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::node::Value;
use super::{ConfigError, Located, NetworkConfig, Node, Origin, Program, ProgramPolicy, TimeLimit};
use crate::model::{Name, Seat, Seed};

/// A match's config file with the command-line flags applied. Names are not resolved yet.
#[derive(Debug)]
pub struct MatchConfig {
    pub game: Located<String>,
    pub seed: Option<Seed>,
    pub clock: Option<TimeLimit>,
    pub lockstep: bool,
    /// It lies under `options`.
    pub preset: Option<Located<String>>,
    pub options: Node,
    /// Empty for the game's default seats.
    pub seats: Vec<SeatConfig>,
    pub network: NetworkConfig,
    pub programs: ProgramPolicy,
    pub log_dir: Option<PathBuf>,
}

impl MatchConfig {
    /// A game with all its defaults.
    pub fn of_game(game: Located<String>) -> Self {
        Self {
            game,
            seed: None,
            clock: None,
            lockstep: false,
            preset: None,
            options: Node::default(),
            seats: Vec::new(),
            network: NetworkConfig::default(),
            programs: ProgramPolicy::default(),
            log_dir: None,
        }
    }

    pub fn load(path: &Path) -> Result<Self, ConfigError> {
        const KEYS: &[&str] =
            &["game", "seed", "clock", "lockstep", "preset", "options", "seats", "log_dir"];
        let file = Node::load(path)?;
        let fields = file.fields(&[KEYS, NetworkConfig::KEYS, ProgramPolicy::KEYS].concat())?;
        let config = Self {
            game: fields.required("game", "\"NAME\"")?,
            seed: fields.optional("seed")?,
            clock: fields.optional("clock")?,
            lockstep: fields.optional("lockstep")?.unwrap_or_default(),
            preset: fields.located("preset")?,
            options: fields.node("options"),
            seats: SeatConfig::read_all("seats", &fields.node("seats"), path)?,
            network: NetworkConfig::read(&fields, path)?,
            programs: ProgramPolicy::read(&fields, path)?,
            log_dir: fields.path("log_dir", path)?,
        };
        // The game's own limit is checked only after every seat's program has been built.
        if let Some(extra) = config.seats.get(Seat::LIMIT) {
            let (max, count) = (Seat::LIMIT, config.seats.len());
            let error = ConfigError::new(format!(
                "no game has more than {max} seats, and this has {count}"
            ));
            return Err(error
                .help("give one player for each seat, in order")
                .at(&extra.player.origin));
        }
        Ok(config)
    }
}

/// Who plays one seat.
#[derive(Clone, Debug)]
pub struct SeatConfig {
    pub name: Option<Name>,
    pub player: Located<String>,
    pub settings: Node,
    /// Overrides the match's clock.
    pub clock: Option<TimeLimit>,
    /// The base folder for a path or a command in `player`.
    pub base: PathBuf,
    /// Set once `player` is resolved to a program. This is the only command that is ever run.
    pub program: Option<Arc<Program>>,
}

impl SeatConfig {
    pub fn of_player(player: Located<String>) -> Self {
        Self {
            name: None,
            player,
            settings: Node::default(),
            clock: None,
            base: PathBuf::new(),
            program: None,
        }
    }

    /// A seat for a `player` that no user wrote, so that it has no source location.
    pub fn named(player: &str) -> Self {
        Self::of_player(player.to_owned().into())
    }

    /// The `player` that a journal records for this seat. Used to match it against a journal.
    pub fn recorded_as(&self) -> &str {
        self.program.as_ref().map_or(&self.player.value, |program| &program.player)
    }

    /// Parses `--seat [NAME=]PLAYER`. NAME cannot contain `:` or `/`, so an `=` inside a command or
    /// a path is not mistaken for the separator.
    pub fn from_flag(flag: &str, text: &str) -> Result<Self, ConfigError> {
        let origin = Origin::argument(flag, text);
        let head = &text[..text.find([':', '/']).unwrap_or(text.len())];
        let (name, player) = match head.rfind('=') {
            Some(at) => (Some(&text[..at]), &text[at + 1..]),
            None => (None, text),
        };
        let name = name.map(str::parse).transpose().map_err(|e| ConfigError::new(e).at(&origin))?;
        Ok(Self { name, ..Self::of_player(Located { value: player.into(), origin }) })
    }

    pub(super) fn read_all(key: &str, seats: &Node, file: &Path) -> Result<Vec<Self>, ConfigError> {
        match &seats.value {
            Value::Absent => Ok(Vec::new()),
            Value::List(seats) => seats.iter().map(|seat| Self::read(seat, file)).collect(),
            _ => Err(ConfigError::new(format!("`{key}` must be a list"))
                .help(format!("start each entry with a line [[{key}]]"))
                .at(seats.origin())),
        }
    }

    fn read(seat: &Node, file: &Path) -> Result<Self, ConfigError> {
        let fields = seat.fields(&["name", "player", "settings", "clock"])?;
        Ok(Self {
            name: fields.optional("name")?,
            player: fields.required("player", "\"human\"")?,
            settings: fields.node("settings"),
            clock: fields.optional("clock")?,
            base: file.parent().unwrap_or(file).into(),
            program: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_flag_splits_only_before_a_command_or_path() {
        let split = |text| {
            let seat = SeatConfig::from_flag("--seat", text).unwrap();
            (seat.name.map(|name| name.to_string()), seat.player.value)
        };
        assert_eq!(split("expert"), (None, "expert".into()));
        assert_eq!(split("=1+1=human"), (Some("=1+1".into()), "human".into()));
        assert_eq!(split("exec:bot --x=1"), (None, "exec:bot --x=1".into()));
        assert_eq!(split("Bo=exec:bot --x=1"), (Some("Bo".into()), "exec:bot --x=1".into()));
    }
}

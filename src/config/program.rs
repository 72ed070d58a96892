//! An agent that is a program: a command line, a folder with an `agent.toml`, or a hand-in.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    ConfigError, HandIn, HandInConfig, HandInError, Located, MemoryLimit, Node, Sandbox, TimeLimit,
    same_name,
};
use crate::model::Name;

const EXEC: &str = "exec:";
pub(super) const AGENT_FILE: &str = "agent.toml";
const KEYS: &[&str] =
    &["command", "build", "games", "memory", "startup", "retries", "clock", "settings"];
const DEFAULT_MEMORY: ByteSize = ByteSize::gib(2);
const MAX_STARTUP: Duration = Duration::from_secs(30);
const MAX_RETRIES: u8 = 5;

/// How to run an agent as a child process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// Its canonical PLAYER string: `exec:COMMAND`, or the absolute path of its folder.
    pub player: String,
    pub name: Name,
    /// The executable and its arguments. Never empty.
    pub command: Vec<String>,
    /// The working directory.
    pub folder: PathBuf,
    pub build: Vec<String>,
    /// The games that it supports, or `None` for all.
    pub games: Option<Vec<String>>,
    /// The memory limit in bytes, for all its processes together.
    pub memory: u64,
    /// The time limit for sending `hello`.
    pub startup: Duration,
    pub settings: Value,
    /// How many illegal actions for one prompt are rejected before the next one forfeits.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub retries: u8,
    /// The time that it asks for, for each action. The host's clock overrides it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeLimit>,
    /// The host's choice for this run, so it is never stored.
    #[serde(skip)]
    pub sandbox: Option<Sandbox>,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

impl Program {
    /// The folder whose agents are known by name.
    pub const INSTALLED: &str = "agents";

    /// Whether a PLAYER can only be a program.
    pub fn is_named_by(player: &str) -> bool {
        command_line(player).is_some() || player.contains(['/', '\\']) || player.starts_with('.')
    }

    /// The folders in `./agents` that hold an agent, by name.
    pub fn installed() -> Vec<(String, PathBuf)> {
        let entries = Path::new(Self::INSTALLED).read_dir().into_iter().flatten().flatten();
        let named =
            entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
        let mut folders: Vec<_> = named.filter(|(name, _)| !name.starts_with(['.', '_'])).collect();
        folders.retain(|(_, folder)| folder.join(AGENT_FILE).is_file());
        folders.sort();
        folders
    }

    /// Resolves a PLAYER to a program, if it is one. Paths and commands are relative to `base`.
    pub fn find(player: &Located<String>, base: &Path) -> Result<Option<Self>, ConfigError> {
        let text = player.value.trim();
        let found = if let Some(line) = command_line(text) {
            Some(Self::of_command(line, base))
        } else if Self::is_named_by(text) {
            Some(Self::at(&base.join(text)))
        } else {
            let installed = Self::installed().into_iter().find(|(name, _)| same_name(name, text));
            let file = Some(base.join(text)).filter(|path| HandIn::is_known_file(path));
            installed.map(|(_, folder)| folder).or(file).map(|path| Self::at(&path))
        };
        found.transpose().map_err(|error| error.at(&player.origin))
    }

    /// The agent at `path`: its `agent.toml`, its folder, or any kind of hand-in.
    fn at(path: &Path) -> Result<Self, ConfigError> {
        if path.ends_with(AGENT_FILE) || path.join(AGENT_FILE).is_file() || !path.exists() {
            return Self::load(path);
        }
        HandIn::at(path).program(&HandInConfig::default()).map_err(|error| match error {
            HandInError::Unusable(error) => error,
            HandInError::Cache { .. } => ConfigError::new(error),
        })
    }

    fn of_command(line: &str, folder: &Path) -> Result<Self, ConfigError> {
        let command = split(line)?;
        // Name the agent after the script, not the interpreter.
        let is_file = |word: &&String| folder.join(word).is_file();
        let main = command[1..].iter().find(is_file).unwrap_or(&command[0]);
        let name = Path::new(main).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { player: format!("{EXEC}{line}"), ..Self::new(&name, command, folder)? })
    }

    /// Reads the `agent.toml` in `folder`.
    pub fn load(folder: &Path) -> Result<Self, ConfigError> {
        let folder =
            if folder.ends_with(AGENT_FILE) { folder.parent().unwrap_or(folder) } else { folder };
        if !folder.join(AGENT_FILE).is_file() {
            return Err(ConfigError::new(format!(
                "there is no {}",
                folder.join(AGENT_FILE).display()
            ))
            .help("an agent is a folder with that file, or exec:COMMAND"));
        }
        Self::read(&folder.join(AGENT_FILE), None)
    }

    /// Reads an agent's file, whatever it is called. A given `command` replaces the file's.
    pub(super) fn read(path: &Path, command: Option<Vec<String>>) -> Result<Self, ConfigError> {
        let file = Node::load(path)?;
        let fields = file.fields(KEYS).map_err(explain_name_key)?;
        let command = match command {
            Some(command) => command,
            None => fields.required::<Command>("command", "[\"python3\", \"bot.py\"]")?.value.0,
        };
        let absolute = std::path::absolute(path.with_file_name(".")).map_err(ConfigError::new)?;
        let absolute = dunce::canonicalize(&absolute).unwrap_or(absolute);
        let mut program = Self::new(
            &absolute.file_name().unwrap_or_default().to_string_lossy(),
            command,
            &absolute,
        )?;
        program.build = fields.optional::<Command>("build")?.map_or_else(Vec::new, |build| build.0);
        program.games = fields.optional("games")?;
        program.memory =
            fields.optional::<MemoryLimit>("memory")?.map_or(program.memory, |size| size.0);
        let startup = fields.optional::<TimeLimit>("startup")?.and_then(|limit| limit.0);
        program.startup = startup.map_or(program.startup, |time| time.min(MAX_STARTUP));
        program.settings = fields.optional::<Map<_, _>>("settings")?.unwrap_or_default().into();
        program.retries = fields.optional::<Retries>("retries")?.map_or(0, |retries| retries.0);
        program.clock = fields.optional("clock")?;
        Ok(program)
    }

    pub(super) fn new(
        name: &str,
        command: Vec<String>,
        folder: &Path,
    ) -> Result<Self, ConfigError> {
        let folder = std::path::absolute(folder.join(".")).map_err(ConfigError::new)?;
        let folder: PathBuf = folder.components().collect();
        // Journals and tournaments record the folder in JSON.
        let player = folder.to_str().map(Into::into).ok_or_else(|| {
            ConfigError::new(format!("the path of the agent's folder is not UTF-8: {folder:?}"))
                .help("rename the folder, or move the agent")
        })?;
        Ok(Self {
            player,
            name: Name::shortened(name),
            command,
            folder,
            build: Vec::new(),
            games: None,
            memory: DEFAULT_MEMORY.as_u64(),
            startup: MAX_STARTUP,
            settings: Map::new().into(),
            retries: 0,
            clock: None,
            sandbox: None,
        })
    }

    /// Whether it was given as `exec:COMMAND`, and so has no folder of its own.
    pub fn is_command_line(&self) -> bool {
        command_line(&self.player).is_some()
    }

    pub fn plays(&self, game: &str) -> bool {
        self.games.as_ref().is_none_or(|games| games.iter().any(|name| same_name(name, game)))
    }
}

/// An author may well sign the file, and the nearest known key, `games`, would mislead.
fn explain_name_key(error: ConfigError) -> ConfigError {
    if error.to_string().starts_with("unknown key `name`") {
        return error.help("remove that line, since an agent is named after its folder or zip");
    }
    error
}

fn command_line(player: &str) -> Option<&str> {
    let (prefix, line) = player.trim().split_at_checked(EXEC.len())?;
    prefix.eq_ignore_ascii_case(EXEC).then_some(line)
}

fn split(line: &str) -> Result<Vec<String>, ConfigError> {
    // On Windows a backslash is a path separator, not an escape.
    #[cfg(windows)]
    let line = &line.replace('\\', "\\\\");
    shlex::split(line).filter(|words| !words.is_empty()).ok_or_else(|| {
        ConfigError::new("the command is empty, or a quote in it is not closed")
            .help("write it as in a shell, such as: python3 bot.py")
    })
}

/// A list of words, or one line that is split as a shell would.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Command(pub Vec<String>);

impl TryFrom<Value> for Command {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let words = match value {
            Value::String(line) => split(&line).ok(),
            other => Vec::<String>::deserialize(other).ok().filter(|words| !words.is_empty()),
        };
        words
            .filter(|words| !words.iter().any(|word| word.contains('\0')))
            .map(Self)
            .ok_or_else(|| "expected a command, such as [\"python3\", \"bot.py\"]".into())
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Retries(u8);

impl TryFrom<Value> for Retries {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let count = u8::deserialize(value).ok().filter(|&count| count <= MAX_RETRIES);
        count.map(Self).ok_or_else(|| format!("expected a whole number from 0 to {MAX_RETRIES}"))
    }
}

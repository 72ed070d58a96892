use std::path::{Path, PathBuf, is_separator};

use super::tree::{extension, file_name};
use crate::config::program::Command;
use crate::config::{ConfigError, Node};

/// The `[hand_ins]` table of a tournament's file: what holds for every hand-in.
#[derive(Clone, Debug, Default)]
pub struct HandInConfig {
    /// The folders that hold the hand-ins.
    pub folders: Vec<PathBuf>,
    /// It replaces each hand-in's own.
    pub(super) command: Option<Vec<String>>,
    /// Only with `command`.
    pub(super) build: Vec<String>,
    python: Option<Vec<String>>,
    node: Option<Vec<String>>,
}

impl HandInConfig {
    /// `table` is a part of `file`.
    pub(in crate::config) fn read(table: &Node, file: &Path) -> Result<Self, ConfigError> {
        if table.is_absent() {
            return Ok(Self::default());
        }
        let fields = table.fields(&["folder", "command", "build", "python", "node"])?;
        let words = |key| fields.optional::<Command>(key).map(|found| found.map(|it| it.0));
        let interpreter = |key| {
            let found = words(key)?.map(|words| interpreter_in(file, words)).transpose();
            found.map_err(|error| error.at(fields.node(key).origin()))
        };
        let build = words("build")?;
        if build.is_some() {
            fields.required::<Command>("command", "\"./bot\"")?;
        }
        Ok(Self {
            folders: fields.path("folder", file)?.into_iter().collect(),
            command: words("command")?,
            build: build.unwrap_or_default(),
            python: interpreter("python")?,
            node: interpreter("node")?,
        })
    }

    /// The words of the command and the build, some of which name a hand-in's files.
    pub(super) fn words(&self) -> impl Iterator<Item = &Path> {
        let words = self.command.iter().flatten().chain(&self.build);
        words.map(|word| Path::new(word.strip_prefix("./").unwrap_or(word)))
    }

    /// What the command calls a file of this kind, such as `bot.py` for `ann.py`.
    pub(super) fn file_name_for(&self, loose: &Path) -> Option<&str> {
        let kind = extension(loose);
        let fits =
            |word: &&Path| extension(word) == kind && word.file_name() == Some(word.as_ref());
        self.words().find(fits).filter(|_| !kind.is_empty())?.to_str()
    }

    /// Replaces the first word of `command`, if that is an interpreter for which one is given.
    pub(super) fn set_interpreter(&self, command: &mut Vec<String>) {
        let Some(first) = command.first() else { return };
        let name = file_name(Path::new(first)).to_lowercase();
        let name = name.trim_end_matches(".exe");
        let given = match name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.') {
            "python" | "py" => &self.python,
            "node" | "nodejs" => &self.node,
            _ => &None,
        };
        if let Some(words) = given {
            command.splice(..1, words.iter().cloned());
        }
    }
}

/// A link is left as it is, since the `python` of a virtual environment is one.
fn interpreter_in(file: &Path, mut words: Vec<String>) -> Result<Vec<String>, ConfigError> {
    if words[0].contains(is_separator) {
        let path = std::path::absolute(file.with_file_name(&words[0])).map_err(ConfigError::new)?;
        words[0] = path.to_string_lossy().into_owned();
    }
    which::which(&words[0]).map_err(|_| {
        ConfigError::new(format!("there is no program `{}`", words[0]))
            .help("name an interpreter on PATH, or give its path from this file's folder")
    })?;
    Ok(words)
}

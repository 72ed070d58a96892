//! What the host allows the programs that it runs, whatever their own `agent.toml` says.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::node::Fields;
use super::{ConfigError, Located, MemoryLimit, TimeLimit};

#[derive(Clone, Debug, Default)]
pub struct ProgramPolicy {
    pub sandbox: bool,
    /// The names of the agents that are left unconfined.
    pub trust: Vec<Located<String>>,
    /// What confined programs may read, besides their own folders and runtimes.
    pub allow_read: Vec<Located<PathBuf>>,
    pub memory: Option<MemoryLimit>,
    pub startup: Option<Duration>,
}

/// The host's files that a confined program sees differently from others. All paths are absolute.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sandbox {
    pub readable: Vec<PathBuf>,
    /// The folders of journals and of other agents, which stay empty even inside a readable one.
    pub hidden: Vec<PathBuf>,
}

impl ProgramPolicy {
    pub(super) const KEYS: &[&str] = &["sandbox", "trust", "allow_read", "memory", "startup"];

    pub(super) fn read(fields: &Fields, file: &Path) -> Result<Self, ConfigError> {
        let mut allow_read = fields.located_list::<PathBuf>("allow_read")?.unwrap_or_default();
        for path in &mut allow_read {
            path.value = file.parent().unwrap_or(file).join(&path.value);
        }
        Ok(Self {
            sandbox: fields.optional("sandbox")?.unwrap_or_default(),
            trust: fields.located_list("trust")?.unwrap_or_default(),
            allow_read,
            memory: fields.optional("memory")?,
            startup: fields.optional::<TimeLimit>("startup")?.and_then(|limit| limit.0),
        })
    }
}

use std::path::PathBuf;

use clap::Args;

use crate::config::{Located, MemoryLimit, Origin, ProgramPolicy, TimeLimit};

/// The flags of every command that runs programs.
#[derive(Args, Default)]
#[command(next_help_heading = "Programs")]
pub struct ProgramFlags {
    /// Confine every program and its build to its own folder, with no network (Linux only)
    #[arg(long)]
    sandbox: bool,
    /// Leave this agent out of the sandbox, such as one that calls a model
    #[arg(long, value_name = "NAME")]
    trust: Vec<String>,
    /// Let confined programs read this file or folder too
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// The most memory that a program may use, such as 512MiB, whatever its agent.toml asks for
    #[arg(long, value_name = "SIZE")]
    memory: Option<MemoryLimit>,
    /// The longest that a program may take to start, such as 5s, whatever its agent.toml asks for
    #[arg(long, value_name = "DURATION")]
    startup: Option<TimeLimit>,
}

impl ProgramFlags {
    /// The lists add to those of `policy`, and the rest takes its place.
    pub fn apply_to(&self, mut policy: ProgramPolicy) -> ProgramPolicy {
        policy.sandbox |= self.sandbox;
        policy.trust.extend(self.trust.iter().map(|name| Located::argument("--trust", name)));
        policy.allow_read.extend(self.allow_read.iter().map(|path| Located {
            value: path.clone(),
            origin: Origin::argument("--allow-read", &path.to_string_lossy()),
        }));
        policy.memory = self.memory.or(policy.memory);
        policy.startup = self.startup.map_or(policy.startup, |limit| limit.0);
        policy
    }
}

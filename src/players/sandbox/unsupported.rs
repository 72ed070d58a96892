use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};

use super::{Purpose, SetupFailed};
use crate::config::{ConfigError, Sandbox};

pub fn check_support() -> Result<(), ConfigError> {
    Err(ConfigError::new("the sandbox needs Linux, on x86-64 or ARM64")
        .help("run Playhouse in a Linux virtual machine or in WSL 2, or leave --sandbox out"))
}

/// No program has a sandbox here. If one did, this command could not start.
pub fn command(_: &Sandbox, _: Purpose, _folder: &Path, _name: &str) -> Command {
    Command::new("")
}

pub fn program_status(_: ExitStatus) -> Result<ExitStatus, SetupFailed> {
    Err(SetupFailed)
}

pub fn run_if_stage() -> Option<ExitCode> {
    None
}

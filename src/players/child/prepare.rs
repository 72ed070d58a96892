use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;

use super::command::command;
use super::executable::{self, Defect};
use super::failure::{HostFault, SpawnError};
use super::groups::{GRACE, Group};
use super::stderr::Tail;
use crate::config::{ConfigError, Program};

const BUILD_TIMEOUT: Duration = Duration::from_secs(10 * 60);
/// No limit, since a compiler often needs more memory than the agent does.
const BUILD_MEMORY_LIMIT: u64 = u64::MAX;

/// Why a program is not ready to play.
#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    #[error(transparent)]
    Program(#[from] ConfigError),
    #[error(transparent)]
    Host(#[from] HostFault),
}

/// Runs a program's build, if it has one, and makes sure that its command can start.
pub async fn prepare(program: &Program) -> Result<(), PrepareError> {
    let name = &program.name;
    let error = |what: String, Defect { reason, hint }| {
        ConfigError::new(format!("{what}: {reason}")).help(hint).into()
    };
    if !program.build.is_empty() {
        build(program).await.map_err(|why| match why {
            SpawnError::Program(defect) => error(format!("the build of `{name}` failed"), defect),
            SpawnError::Host(fault) => PrepareError::Host(fault),
        })?;
    }
    let checked = checked_command(program, &program.command);
    checked.map(drop).map_err(|defect| error(format!("`{name}` cannot start"), defect))
}

pub(super) fn checked_command(program: &Program, words: &[String]) -> Result<Command, Defect> {
    let command = command(program, words)?;
    executable::check(Path::new(command.as_std().get_program()), &program.folder)?;
    Ok(command)
}

async fn build(program: &Program) -> Result<(), SpawnError> {
    let failed = |reason: String| {
        let line = shlex::try_join(program.build.iter().map(String::as_str)).unwrap_or_default();
        let hint = format!("run `{line}` in {}", program.folder.display());
        SpawnError::Program(Defect::new(reason, hint))
    };
    let mut command = checked_command(program, &program.build).map_err(SpawnError::Program)?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group =
        Group::spawn(command, BUILD_MEMORY_LIMIT).map_err(|it| SpawnError::new(program, &it))?;
    let output = Tail::default();
    let out = group.child.stdout().take().map(|pipe| actix::spawn(output.clone().drain(pipe)));
    let err = group.child.stderr().take().map(|pipe| actix::spawn(output.clone().drain(pipe)));
    let status = tokio::time::timeout(BUILD_TIMEOUT, group.wait()).await;
    let status = status.map_err(|_| failed("it timed out after 10 minutes".into()))?;
    let status = status.map_err(|error| SpawnError::new(program, &error))?;
    if status.success() {
        return Ok(());
    }
    for reader in out.into_iter().chain(err) {
        tokio::time::timeout(GRACE, reader).await.ok();
    }
    let output = output.text().unwrap_or_default();
    let mut last: Vec<_> = output.lines().rev().take(5).collect();
    last.reverse();
    Err(failed(format!("{status}: {}", last.join(" | "))))
}

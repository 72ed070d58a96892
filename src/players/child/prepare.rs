use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;

use super::groups::{GRACE, Group};
use super::stderr::Tail;
use crate::config::{ConfigError, Program};

const BUILD_TIMEOUT: Duration = Duration::from_secs(10 * 60);
/// No limit, since a compiler often needs more memory than the agent does.
const BUILD_MEMORY_LIMIT: u64 = u64::MAX;

/// Runs a program's build, if it has one, and makes sure that its command exists.
pub async fn prepare(program: &Program) -> Result<(), ConfigError> {
    if !program.build.is_empty() {
        build(program).await.map_err(|reason| {
            ConfigError::new(format!("the build of `{}` failed: {reason}", program.name))
                .help(format!("run `{}` in {}", program.build.join(" "), program.folder.display()))
        })?;
    }
    command(program, &program.command).and_then(|it| check_interpreter(&it)).map_err(|reason| {
        ConfigError::new(format!("`{}` cannot start: {reason}", program.name)).help(
            "install the program or fix the command; \
             to run a script, name its interpreter, as in `python3 bot.py`",
        )
    })
}

/// Fails if the command is a script whose `#!` line names a missing interpreter.
fn check_interpreter(command: &Command) -> Result<(), String> {
    let mut start = Vec::new();
    let script = File::open(command.as_std().get_program());
    script.and_then(|file| file.take(256).read_to_end(&mut start)).ok();
    let start = String::from_utf8_lossy(&start);
    let interpreter =
        start.strip_prefix("#!").and_then(|rest| rest.trim_start().split([' ', '\t', '\n']).next());
    match interpreter.filter(|name| name.starts_with('/') && !Path::new(name).exists()) {
        Some(name) => Err(format!("its `#!` line names {name:?}, which does not exist")),
        None => Ok(()),
    }
}

/// `words` as a command in the program's folder, without a shell.
pub fn command(program: &Program, words: &[String]) -> Result<Command, String> {
    let (name, arguments) = words.split_first().ok_or("its command is empty")?;
    let file = which::which_in(name, std::env::var_os("PATH"), &program.folder);
    let mut command = Command::new(file.map_err(|_| format!("there is no program `{name}`"))?);
    command.args(arguments).current_dir(&program.folder).env_remove("PLAYHOUSE_PASSWORD");
    Ok(command)
}

async fn build(program: &Program) -> Result<(), String> {
    let mut command = command(program, &program.build)?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::spawn(command, BUILD_MEMORY_LIMIT).map_err(|e| e.to_string())?;
    let output = Tail::default();
    let out = group.child.stdout().take().map(|pipe| actix::spawn(output.clone().drain(pipe)));
    let err = group.child.stderr().take().map(|pipe| actix::spawn(output.clone().drain(pipe)));
    let status = tokio::time::timeout(BUILD_TIMEOUT, group.wait()).await;
    let status =
        status.map_err(|_| "it timed out after 10 minutes")?.map_err(|error| error.to_string())?;
    if status.success() {
        return Ok(());
    }
    for reader in out.into_iter().chain(err) {
        tokio::time::timeout(GRACE, reader).await.ok();
    }
    let output = output.text().unwrap_or_default();
    let mut last: Vec<_> = output.lines().rev().take(5).collect();
    last.reverse();
    Err(format!("{status}: {}", last.join(" | ")))
}

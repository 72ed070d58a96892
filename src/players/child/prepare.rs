use std::process::Stdio;
use std::time::Duration;

use bytesize::ByteSize;

use super::command::{self, command};
use super::executable::Defect;
use super::failure::{HostFault, SpawnError};
use super::groups::{GRACE, Group};
use super::stderr::Tail;
use crate::config::{ConfigError, Program};
use crate::model::excerpt;
use crate::players::sandbox::{self, Purpose};

const BUILD_TIMEOUT: Duration = Duration::from_secs(10 * 60);
/// A compiler often needs more memory than the agent does. An unconfined build has no limit.
const CONFINED_BUILD_MEMORY: ByteSize = ByteSize::gib(4);
const MAX_ERROR_CHARS: usize = 300;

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
    command::check(program, Purpose::Play)
        .map_err(|defect| error(format!("`{name}` cannot start"), defect))
}

async fn build(program: &Program) -> Result<(), SpawnError> {
    let failed = |reason: String| {
        let line = shlex::try_join(program.build.iter().map(String::as_str)).unwrap_or_default();
        let hint = match &program.sandbox {
            Some(_) => {
                sandbox::hint(Purpose::Build, &program.folder, &reason).unwrap_or_else(|| {
                    format!("its author must fix `{line}`, which ran in the sandbox")
                })
            }
            None => format!("run `{line}` in {}", program.folder.display()),
        };
        SpawnError::Program(Defect::new(reason, hint))
    };
    command::check(program, Purpose::Build).map_err(SpawnError::Program)?;
    let mut command = command(program, Purpose::Build).map_err(SpawnError::Program)?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let bytes = if program.sandbox.is_some() { CONFINED_BUILD_MEMORY.as_u64() } else { u64::MAX };
    let mut group =
        Group::spawn(command, program, bytes).map_err(|it| SpawnError::new(program, &it))?;
    let output = Tail::default();
    let out = group.child.stdout().take().map(|pipe| actix::spawn(output.clone().drain(pipe)));
    let err = group.child.stderr().take().map(|pipe| actix::spawn(output.clone().drain(pipe)));
    let status = tokio::time::timeout(BUILD_TIMEOUT, group.wait()).await;
    let status = status.map_err(|_| failed("it timed out after 10 minutes".into()))?;
    let status = status.map_err(|error| SpawnError::new(program, &error))?;
    if status.success() {
        return Ok(());
    }
    let mut starts = Vec::new();
    for reader in out.into_iter().chain(err) {
        starts.extend(tokio::time::timeout(GRACE, reader).await.ok().and_then(Result::ok));
    }
    let output = output.text().unwrap_or_default();
    let Ok(status) = group.program_status(status) else {
        return Err(SpawnError::Host(HostFault::no_sandbox(program, &output)));
    };
    if group.ran_out_of_memory() {
        return Err(failed(format!("it used more than the sandbox's {CONFINED_BUILD_MEMORY}")));
    }
    // A compiler's later errors often follow from its first.
    let mut lines = starts.iter().chain([&output]).flat_map(|text| text.lines());
    if let Some(line) = lines.find(|line| is_compiler_error(line)) {
        return Err(failed(format!("{status}: {}", excerpt(line, MAX_ERROR_CHARS))));
    }
    let mut last: Vec<_> = output.lines().rev().take(5).collect();
    last.reverse();
    Err(failed(format!("{status}: {}", last.join(" | "))))
}

/// As GCC, Clang and javac write one: `bot.c:3:5: error: …`.
fn is_compiler_error(line: &str) -> bool {
    let mut places = [": error: ", ": fatal error: "].iter().filter_map(|it| line.split_once(it));
    places.any(|(place, _)| place.rsplit_once(':').is_some_and(|it| it.1.parse::<u32>().is_ok()))
}

//! The host's side, and the entry point of the two stages that it starts.

mod file_tree;
mod filter;
mod init;
mod launcher;
mod mounts;
mod request;
mod runtimes;

use std::fmt::Display;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::{env, io};

use request::Request;

use super::{Purpose, SetupFailed};
use crate::config::{ConfigError, Sandbox};

/// A stage knows itself by its `argv[0]`.
const LAUNCHER: &str = "playhouse-sandbox";
const INIT: &str = "playhouse-sandbox-init";
/// Init never passes this exit code on, so a program cannot blame the host with it.
const SETUP_FAILED: u8 = 125;
/// Process 1 cannot be ended by a signal of its own, so it reports one as a shell does.
const SIGNAL_BASE: u8 = 128;

/// Sets up a whole sandbox with nothing in it, to see that this system can.
pub fn check_support() -> Result<(), ConfigError> {
    let refused = |why: &dyn Display| {
        ConfigError::new(format!("this system cannot sandbox programs: {why}"))
    };
    let mut probe = stage(LAUNCHER);
    let probe = probe.arg(Request::probe().encode()).stdin(Stdio::null()).output();
    let probe = probe.map_err(|error| refused(&error).help("mount /proc, and try again"))?;
    if probe.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&probe.stderr);
    let is_on = |setting| std::fs::read(setting).is_ok_and(|value| value.starts_with(b"1"));
    let help = if is_on("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") {
        "AppArmor restricts user namespaces here; an administrator can allow them with \
         `sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
    } else {
        "it needs Linux 5.14 or later with user namespaces allowed, which most containers forbid; \
         run Playhouse as an ordinary user outside one"
    };
    Err(refused(&said.lines().last().map_or(probe.status.to_string(), Into::into)).help(help))
}

/// A command that runs the program `name` in `folder`, confined. Arguments that are added to it go
/// to the program, and its `PATH` is searched for runtimes.
pub fn command(sandbox: &Sandbox, purpose: Purpose, folder: &Path, name: &str) -> Command {
    let mut command = stage(LAUNCHER);
    command.args([&Request::new(sandbox, purpose, folder).encode(), name]);
    command
}

/// How the program ended, given how its [`command`] did.
pub fn program_status(status: ExitStatus) -> Result<ExitStatus, SetupFailed> {
    match status.code().map(|code| (code, code - i32::from(SIGNAL_BASE))) {
        Some((code, _)) if code == i32::from(SETUP_FAILED) => Err(SetupFailed),
        Some((_, signal @ 1..=64)) => Ok(ExitStatus::from_raw(signal)),
        _ => Ok(status),
    }
}

/// If this process was started as a stage of a sandbox, runs it. No thread may have started yet.
pub fn run_if_stage() -> Option<ExitCode> {
    let run = match env::args_os().next()?.to_str()? {
        LAUNCHER => launcher::run,
        INIT => init::run,
        _ => return None,
    };
    Some(ExitCode::from(run().unwrap_or_else(|error| {
        eprintln!("{error}");
        SETUP_FAILED
    })))
}

/// This binary, even if its file has been replaced since.
fn stage(name: &str) -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.arg0(name);
    command
}

/// Closes this process's copies of the program's input and output, so that the host notices when
/// the program closes them.
fn release_pipes() -> io::Result<()> {
    let null = std::fs::File::open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    Ok(rustix::stdio::dup2_stdout(&null)?)
}

/// Names the step in an error, as in "cannot mount /proc: …".
fn cannot<E: Into<io::Error>>(step: impl Display) -> impl FnOnce(E) -> io::Error {
    move |error| io::Error::other(format!("cannot {step}: {}", error.into()))
}

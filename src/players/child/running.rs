use std::io;
use std::pin::pin;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::task::{self, Poll};
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::command::{self, command};
use super::failure::{HostFault, ProcessFailure, SpawnError};
use super::groups::{GRACE, Group};
use super::oom::OomKills;
use super::stderr::Tail;
use crate::config::Program;
use crate::players::sandbox::Purpose;
use crate::wire::{Link, LinkHandle, Subscriber, ToHost, connect_child};

/// For the link's `hello`, since the subscriber keeps that time.
const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A service manager signals the host and its children together. Within this time the host suspends
/// their matches, so that no crash is recorded.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(500);

/// A running child process with its pipes and process group. Dropping it kills the process.
pub struct Running {
    pub link: LinkHandle<ToHost>,
    group: Group,
    oom_kills: OomKills,
    stderr: Tail,
    stderr_reader: JoinHandle<()>,
}

impl Running {
    pub fn start(
        program: &Program,
        subscriber: Subscriber<ToHost>,
        tail: &Tail,
    ) -> Result<Self, SpawnError> {
        Self::spawn(program, subscriber, tail).map_err(|error| match error {
            // Its files were checked before its first match, so they have changed since.
            SpawnError::Program(defect) if !is_intact(program) => {
                SpawnError::Host(HostFault::files_changed(program, defect))
            }
            other => other,
        })
    }

    fn spawn(
        program: &Program,
        subscriber: Subscriber<ToHost>,
        tail: &Tail,
    ) -> Result<Self, SpawnError> {
        let mut command = command(program, Purpose::Play).map_err(SpawnError::Program)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let oom_kills = OomKills::count();
        let failed = |error| SpawnError::new(program, &error);
        let mut group = Group::spawn(command, program, program.memory).map_err(failed)?;
        let child = &mut group.child;
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let ((stdin, stdout), stderr) =
            pipes.ok_or_else(|| failed(io::Error::other("it has no pipes")))?;
        let connection = connect_child(stdin, stdout, tail.barrier.clone());
        let link = Link::start_parent(connection, subscriber, NO_TIMEOUT);
        let stderr_reader = actix::spawn(tail.clone().follow(stderr));
        Ok(Self { link, group, oom_kills, stderr: tail.clone(), stderr_reader })
    }

    pub fn poll_exit(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        pin!(self.group.wait()).poll(task).map(drop)
    }

    /// Closes its input, waits briefly for it to exit, and kills its group. Returns the failure to
    /// report if it was in the middle of a match.
    pub async fn end(self, program: Arc<Program>) -> Result<ProcessFailure, HostFault> {
        let Self { link, mut group, oom_kills, stderr, stderr_reader } = self;
        link.close();
        let exit = timeout(GRACE, group.wait()).await.ok().and_then(Result::ok);
        let Ok(exit) = exit.map(|status| group.program_status(status)).transpose() else {
            timeout(GRACE, stderr_reader).await.ok();
            return Err(HostFault::no_sandbox(&program, &stderr.text().unwrap_or_default()));
        };
        let failure = if group.ran_out_of_memory() {
            Ok(ProcessFailure::OutOfMemory(program.memory))
        } else if exit.is_some_and(|status| oom_kills.explain(status)) {
            Err(HostFault::out_of_memory(&program))
        } else {
            Ok(exit
                .map_or(ProcessFailure::Unresponsive, |it| ProcessFailure::Exited(it.to_string())))
        };
        group.kill().await;
        if exit.is_some_and(is_stop_signal) {
            sleep(SHUTDOWN_WAIT).await;
        }
        timeout(GRACE, stderr_reader).await.ok();
        failure
    }
}

fn is_intact(program: &Program) -> bool {
    program.folder.is_dir() && command::check(program, Purpose::Play).is_ok()
}

/// Whether SIGHUP, SIGINT or SIGTERM ended it. A shell or a JVM exits with 128 plus the number.
fn is_stop_signal(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    matches!(signal.or(status.code().and_then(|code| code.checked_sub(128))), Some(1 | 2 | 15))
}

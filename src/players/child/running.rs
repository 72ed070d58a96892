use std::pin::pin;
use std::process::Stdio;
use std::task::{self, Poll};

use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::failure::ProcessFailure;
use super::groups::{GRACE, Group};
use super::prepare::command;
use super::stderr::Tail;
use crate::config::Program;
use crate::wire::{Link, LinkHandle, Subscriber, ToHost, connect_child};

/// A running child process with its pipes and process group. Dropping it kills the process.
pub struct Running {
    pub link: LinkHandle<ToHost>,
    group: Group,
    memory_limit: u64,
    stderr_reader: JoinHandle<()>,
}

impl Running {
    pub fn start(
        program: &Program,
        subscriber: Subscriber<ToHost>,
        tail: &Tail,
    ) -> Result<Self, String> {
        let mut command = command(program, &program.command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(command, program.memory)
            .map_err(|error| format!("it cannot start: {error}"))?;
        let child = &mut group.child;
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let ((stdin, stdout), stderr) = pipes.ok_or("it has no pipes")?;
        let link = Link::start_parent(connect_child(stdin, stdout), subscriber, program.startup);
        let stderr_reader = actix::spawn(tail.clone().drain(stderr));
        Ok(Self { link, group, memory_limit: program.memory, stderr_reader })
    }

    pub fn poll_exit(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        pin!(self.group.wait()).poll(task).map(drop)
    }

    /// Closes its input, waits briefly for it to exit, and kills its group. Returns the failure to
    /// report if it was in the middle of a match.
    pub async fn end(self) -> ProcessFailure {
        let Self { link, mut group, memory_limit, stderr_reader } = self;
        link.close();
        let exit = timeout(GRACE, group.wait()).await;
        let failure = if group.ran_out_of_memory() {
            ProcessFailure::OutOfMemory(memory_limit)
        } else if let Ok(Ok(status)) = exit {
            ProcessFailure::Exited(status.to_string())
        } else {
            ProcessFailure::Unresponsive
        };
        group.kill().await;
        timeout(GRACE, stderr_reader).await.ok();
        failure
    }
}

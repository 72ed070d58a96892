use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use actix::{Addr, Recipient};
use tokio::sync::oneshot;

use super::failure::{HostFault, ProcessFailure};
use super::process::{Process, ProcessStatus, Stop, Subscribe};
use super::stderr::Tail;
use crate::config::Program;
use crate::journal::Explanation;
use crate::model::Forfeit;
use crate::players::sandbox;
use crate::runtime::channel;

/// A running agent, which may be seated in one match after another. It is stopped once every
/// clone is dropped.
#[derive(Clone)]
pub struct Child(Arc<ChildHandle>);

struct ChildHandle {
    process: Addr<Process>,
    stderr: Tail,
    /// The folder of a confined program.
    confined_to: Option<PathBuf>,
    has_played: AtomicBool,
}

impl Child {
    /// Starts the program, with its actors on this thread. A failure is reported to its subscriber.
    pub fn spawn(program: &Arc<Program>) -> Self {
        let stderr = Tail::default();
        Self(Arc::new(ChildHandle {
            process: Process::spawn(program, &stderr),
            stderr,
            confined_to: program.sandbox.is_some().then(|| program.folder.clone()),
            has_played: AtomicBool::new(false),
        }))
    }

    /// From now on `subscriber` is told when the agent is ready or has failed.
    pub(super) fn subscribe(&self, subscriber: Recipient<ProcessStatus>) {
        self.0.process.do_send(Subscribe(subscriber));
    }

    /// Waits until it has said `hello`, or else gives the forfeit that it has earned.
    pub async fn wait_for_hello(&self) -> Result<Option<(Forfeit, Explanation)>, HostFault> {
        let (recipient, mut status) = channel();
        self.subscribe(recipient);
        let (cause, mut explanation) = match status.recv().await {
            Some(ProcessStatus::Failed(failure)) => failure.explain(),
            Some(ProcessStatus::HostFailed(fault)) => return Err(fault),
            Some(ProcessStatus::Ready { .. }) | None => return Ok(None),
        };
        self.explainer()(&mut explanation);
        Ok(Some((cause, explanation)))
    }

    /// Counts a new match, and returns whether the process has been in one before.
    pub(super) fn begin_match(&self) -> bool {
        self.0.has_played.swap(true, Ordering::Relaxed)
    }

    pub(super) fn tail(&self) -> &Tail {
        &self.0.stderr
    }

    /// A function that returns the latest output on its standard error.
    pub fn stderr(&self) -> impl Fn() -> Option<String> + Send + Sync + use<> {
        let tail = self.0.stderr.clone();
        move || tail.text()
    }

    /// A function that completes the explanation of a forfeit.
    pub(super) fn explainer(&self) -> impl Fn(&mut Explanation) + Send + Sync + use<> {
        let (tail, confined_to) = (self.0.stderr.clone(), self.0.confined_to.clone());
        move |explanation| {
            explanation.stderr = tail.text();
            if let Some(folder) = &confined_to {
                sandbox::explain(folder, explanation);
            }
        }
    }

    /// Closes its input, kills it if it has not exited a moment later, and resolves then. The
    /// result is whether it exited by itself.
    pub fn stop(&self) -> impl Future<Output = bool> + use<> {
        let (sender, ended) = oneshot::channel();
        self.0.process.do_send(Stop(Some(sender)));
        async { !matches!(ended.await, Ok(ProcessFailure::Unresponsive)) }
    }
}

impl Drop for ChildHandle {
    fn drop(&mut self) {
        self.process.do_send(Stop(None));
    }
}

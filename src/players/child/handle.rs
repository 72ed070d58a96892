use std::sync::Arc;

use actix::{Addr, Recipient};
use tokio::sync::oneshot;

use super::failure::ProcessFailure;
use super::process::{Attach, Dismiss, News, Process};
use super::stderr::Tail;
use crate::config::Program;
use crate::journal::Explanation;
use crate::model::Forfeit;
use crate::runtime::mailbox;

/// A running agent, which may be seated in one match after another. It is told to leave once every
/// copy of this is dropped.
#[derive(Clone)]
pub struct Child(Arc<ChildHandle>);

struct ChildHandle {
    process: Addr<Process>,
    stderr: Tail,
}

impl Child {
    /// Starts the program, with its actors on this thread. A failure is told to whoever attaches.
    pub fn spawn(program: &Arc<Program>) -> Self {
        let stderr = Tail::default();
        Self(Arc::new(ChildHandle { process: Process::spawn(program, &stderr), stderr }))
    }

    /// From now on `keeper` is told when the agent is ready or has failed.
    pub(super) fn attach(&self, keeper: Recipient<News>) {
        self.0.process.do_send(Attach(keeper));
    }

    /// Waits until it has said `hello`, or has failed to.
    pub async fn greeting(&self) -> Result<(), (Forfeit, Explanation)> {
        let (recipient, mut news) = mailbox();
        self.attach(recipient);
        let Some(News::Failed(failure)) = news.recv().await else { return Ok(()) };
        let (cause, explanation) = failure.explain();
        Err((cause, Explanation { stderr: self.0.stderr.text(), ..explanation }))
    }

    /// Gives the end of its standard error at any later time.
    pub fn stderr(&self) -> impl Fn() -> Option<String> + Send + Sync + use<> {
        let tail = self.0.stderr.clone();
        move || tail.text()
    }

    /// Closes its input, kills it if it has not exited a moment later, and resolves then. The
    /// result is whether it left by itself.
    pub fn dismiss(&self) -> impl Future<Output = bool> + use<> {
        let (sender, ended) = oneshot::channel();
        self.0.process.do_send(Dismiss(Some(sender)));
        async { !matches!(ended.await, Ok(ProcessFailure::Deaf)) }
    }
}

impl Drop for ChildHandle {
    fn drop(&mut self) {
        self.process.do_send(Dismiss(None));
    }
}

use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, ready};
use std::time::Duration;

use actix::{
    Actor, ActorContext, ActorFuture, ActorFutureExt, Addr, AsyncContext, Context, Handler,
    Message, Recipient, WrapFuture,
};
use serde_json::json;
use tokio::sync::oneshot;

use super::failure::{HostFault, ProcessFailure, SpawnError};
use super::groups::GRACE;
use super::running::Running;
use super::stderr::Tail;
use crate::config::Program;
use crate::model::Presence;
use crate::players::raise_file_limit;
use crate::wire::from_host::Welcome;
use crate::wire::{Fault, FromLink, LinkHandle, PROTOCOL, Received, Subscriber, ToHost, Wants};

/// The wait before trying again to start a process that the host could not. It doubles each time.
const FIRST_RETRY: Duration = Duration::from_millis(50);
const LAST_RETRY: Duration = Duration::from_millis(800);

/// Owns a child process and its link: it answers `hello`, and finds out why the child failed.
pub struct Process {
    program: Arc<Program>,
    stderr: Tail,
    /// None until the process has started, and once it is being stopped.
    running: Option<Running>,
    /// None until it has said `hello`. A failure is final.
    state: Option<ProcessStatus>,
    subscriber: Option<Recipient<ProcessStatus>>,
}

#[derive(Clone, Message)]
#[rtype(result = "()")]
pub enum ProcessStatus {
    Ready { link: LinkHandle<ToHost>, wants: Wants },
    Failed(ProcessFailure),
    HostFailed(HostFault),
}

impl Process {
    pub fn spawn(program: &Arc<Program>, stderr: &Tail) -> Addr<Self> {
        Self::create(|context| {
            let (program, stderr) = (Arc::clone(program), stderr.clone());
            let mut process =
                Self { program, stderr, running: None, state: None, subscriber: None };
            process.try_start(FIRST_RETRY, context);
            process
        })
    }

    fn try_start(&mut self, retry_after: Duration, context: &mut Context<Self>) {
        let owner = Subscriber::new(context.address().recipient());
        match Running::start(&self.program, owner, &self.stderr) {
            Ok(running) => {
                self.running = Some(running);
                context.spawn(ExitWatch);
                // If the host itself was stopped, as by Ctrl-Z, a `hello` may be waiting unread.
                context.run_later(self.program.startup, |_, context| {
                    context.run_later(GRACE, |this, _| this.on_hello_timeout());
                });
            }
            Err(SpawnError::Program(defect)) => {
                self.report(ProcessStatus::Failed(ProcessFailure::CannotStart(defect)));
            }
            Err(SpawnError::Host(fault)) if retry_after > LAST_RETRY => {
                self.report(ProcessStatus::HostFailed(fault));
            }
            Err(SpawnError::Host(fault)) => {
                tracing::warn!(%fault, "trying again");
                raise_file_limit();
                context.run_later(retry_after, move |this, context| {
                    this.try_start(retry_after * 2, context);
                });
            }
        }
    }

    fn on_hello_timeout(&mut self) {
        if self.state.is_none() {
            self.report(ProcessStatus::Failed(ProcessFailure::NoHello(self.program.startup)));
        }
    }

    fn report(&mut self, status: ProcessStatus) {
        if !matches!(self.state, Some(ProcessStatus::Failed(_) | ProcessStatus::HostFailed(_))) {
            if let Some(subscriber) = &self.subscriber {
                subscriber.do_send(status.clone());
            }
            self.state = Some(status);
        }
    }

    fn on_message(&mut self, Received { message, receipt, .. }: Received<ToHost>) {
        let Some(Running { link, .. }) = &self.running else { return };
        let (text, problem) = match (message, &self.state) {
            (Ok(ToHost::Hello(hello)), None) if hello.protocol == Some(PROTOCOL) => {
                let welcome = Welcome { protocol: PROTOCOL, games: Vec::new(), agents: Vec::new() };
                link.send(&welcome);
                self.report(ProcessStatus::Ready { link: link.clone(), wants: hello.wants() });
                return receipt.accept();
            }
            // Its match has ended, or it is not in one yet.
            (Ok(ToHost::Act { .. } | ToHost::Resign | ToHost::Pong), Some(_)) => return,
            (Ok(message), None) => (
                json!(message).to_string(),
                "the first line must be `hello`, with `protocol`: 1".into(),
            ),
            (Ok(message), Some(_)) => {
                (json!(message).to_string(), "an agent sends only `act` and `resign`".into())
            }
            (Err(bad), _) => {
                (bad.text, format!("the line is not a valid message: {}", bad.problem))
            }
        };
        self.report(ProcessStatus::Failed(ProcessFailure::BadLine { text: Some(text), problem }));
    }

    fn diagnose(&mut self, context: &mut Context<Self>) {
        if let Some(running) = self.running.take() {
            let ended = running.end(Arc::clone(&self.program)).into_actor(self);
            context.wait(ended.map(|how, this, _| {
                this.report(how.map_or_else(ProcessStatus::HostFailed, ProcessStatus::Failed));
            }));
        }
    }
}

impl Actor for Process {
    type Context = Context<Self>;
}

/// Notices an exit that closes no pipe, because something that the agent started still holds them.
struct ExitWatch;

impl ActorFuture<Process> for ExitWatch {
    type Output = ();

    fn poll(
        self: Pin<&mut Self>,
        process: &mut Process,
        context: &mut Context<Process>,
        task: &mut task::Context<'_>,
    ) -> Poll<()> {
        if let Some(running) = &mut process.running {
            ready!(running.poll_exit(task));
            // Its last lines are read first.
            context.run_later(GRACE, Process::diagnose);
        }
        Poll::Ready(())
    }
}

impl Handler<FromLink<ToHost>> for Process {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(received) => self.on_message(received),
            FromLink::Presence(Presence::Gone) => self.diagnose(context),
            FromLink::Presence(_) | FromLink::Fault(Fault::RateLimit) => {}
            FromLink::Fault(Fault::BadFrame(problem)) => {
                self.report(ProcessStatus::Failed(ProcessFailure::BadLine { text: None, problem }));
            }
            FromLink::Fault(Fault::HelloTimeout) => self.on_hello_timeout(),
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct Subscribe(pub Recipient<ProcessStatus>);

impl Handler<Subscribe> for Process {
    type Result = ();

    fn handle(&mut self, Subscribe(subscriber): Subscribe, _: &mut Context<Self>) {
        if let Some(status) = &self.state {
            subscriber.do_send(status.clone());
        }
        self.subscriber = Some(subscriber);
    }
}

/// Ends the process and this actor, and reports on the channel how it ended.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Stop(pub Option<oneshot::Sender<ProcessFailure>>);

impl Handler<Stop> for Process {
    type Result = ();

    fn handle(&mut self, Stop(on_end): Stop, context: &mut Context<Self>) {
        let Some(running) = self.running.take() else { return context.stop() };
        let ended = running.end(Arc::clone(&self.program)).into_actor(self);
        context.wait(ended.map(|how, _, context| {
            if let (Some(on_end), Ok(how)) = (on_end, how) {
                on_end.send(how).ok();
            }
            context.stop();
        }));
    }
}

use std::pin::Pin;
use std::task::{self, Poll, ready};
use std::time::Duration;

use actix::{
    Actor, ActorContext, ActorFuture, ActorFutureExt, Addr, AsyncContext, Context, Handler,
    Message, Recipient, WrapFuture,
};
use serde_json::json;
use tokio::sync::oneshot;

use super::failure::ProcessFailure;
use super::groups::GRACE;
use super::running::Running;
use super::stderr::Tail;
use crate::config::Program;
use crate::model::Presence;
use crate::wire::from_host::Welcome;
use crate::wire::{Fault, FromLink, LinkHandle, PROTOCOL, Received, Subscriber, ToHost};

/// Owns a child process and its link: it answers `hello`, and finds out why the child failed.
pub struct Process {
    startup: Duration,
    /// None once the process is being stopped.
    running: Option<Running>,
    /// None until it has said `hello`. A failure is final.
    state: Option<ProcessStatus>,
    subscriber: Option<Recipient<ProcessStatus>>,
}

#[derive(Clone, Message)]
#[rtype(result = "()")]
pub enum ProcessStatus {
    Ready { link: LinkHandle<ToHost>, wants_legal: bool },
    Failed(ProcessFailure),
}

impl Process {
    pub fn spawn(program: &Program, stderr: &Tail) -> Addr<Self> {
        Self::create(|context| {
            let owner = Subscriber::new(context.address().recipient());
            let (running, state) = match Running::start(program, owner, stderr) {
                Ok(running) => (Some(running), None),
                Err(why) => (None, Some(ProcessStatus::Failed(ProcessFailure::CannotStart(why)))),
            };
            context.spawn(ExitWatch);
            Self { startup: program.startup, running, state, subscriber: None }
        })
    }

    fn report(&mut self, status: ProcessStatus) {
        if !matches!(self.state, Some(ProcessStatus::Failed(_))) {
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
                let wants_legal = hello.legal.unwrap_or(true);
                self.report(ProcessStatus::Ready { link: link.clone(), wants_legal });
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
            let ended = running.end().into_actor(self);
            context.wait(ended.map(|failure, this, _| this.report(ProcessStatus::Failed(failure))));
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
            FromLink::Fault(Fault::HelloTimeout) => {
                self.report(ProcessStatus::Failed(ProcessFailure::NoHello(self.startup)))
            }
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
        context.wait(running.end().into_actor(self).map(|how, _, context| {
            if let Some(on_end) = on_end {
                on_end.send(how).ok();
            }
            context.stop();
        }));
    }
}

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

/// The home of a child's link: it takes the greeting, and finds out what went wrong.
pub struct Process {
    startup: Duration,
    /// None once the process is on its way out.
    running: Option<Running>,
    /// None until it has said `hello`. A failure is final.
    state: Option<News>,
    keeper: Option<Recipient<News>>,
}

#[derive(Clone, Message)]
#[rtype(result = "()")]
pub enum News {
    Ready { link: LinkHandle<ToHost>, wants_legal: bool },
    Failed(ProcessFailure),
}

impl Process {
    pub fn spawn(program: &Program, stderr: &Tail) -> Addr<Self> {
        Self::create(|context| {
            let home = Subscriber::new(context.address().recipient());
            let (running, state) = match Running::start(program, home, stderr) {
                Ok(running) => (Some(running), None),
                Err(why) => (None, Some(News::Failed(ProcessFailure::CannotStart(why)))),
            };
            context.spawn(Exit);
            Self { startup: program.startup, running, state, keeper: None }
        })
    }

    fn report(&mut self, news: News) {
        if !matches!(self.state, Some(News::Failed(_))) {
            self.keeper.iter().for_each(|keeper| keeper.do_send(news.clone()));
            self.state = Some(news);
        }
    }

    fn hear(&mut self, Received { message, receipt, .. }: Received<ToHost>) {
        let Some(Running { link, .. }) = &self.running else { return };
        let (text, problem) = match (message, &self.state) {
            (Ok(ToHost::Hello(hello)), None) if hello.protocol == Some(PROTOCOL) => {
                let welcome = Welcome { protocol: PROTOCOL, games: Vec::new(), agents: Vec::new() };
                link.send(&welcome);
                let wants_legal = hello.legal.unwrap_or(true);
                self.report(News::Ready { link: link.clone(), wants_legal });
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
            (Err(bad), _) => (bad.text, format!("the line is no message: {}", bad.problem)),
        };
        self.report(News::Failed(ProcessFailure::BadLine { text: Some(text), problem }));
    }

    fn examine(&mut self, context: &mut Context<Self>) {
        if let Some(running) = self.running.take() {
            let ended = running.end().into_actor(self);
            context.wait(ended.map(|failure, this, _| this.report(News::Failed(failure))));
        }
    }
}

impl Actor for Process {
    type Context = Context<Self>;
}

/// Notices an exit that closes no pipe, because something that the agent started still holds them.
struct Exit;

impl ActorFuture<Process> for Exit {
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
            context.run_later(GRACE, Process::examine);
        }
        Poll::Ready(())
    }
}

impl Handler<FromLink<ToHost>> for Process {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(received) => self.hear(received),
            FromLink::Presence(Presence::Gone) => self.examine(context),
            FromLink::Presence(_) | FromLink::Fault(Fault::RateLimit) => {}
            FromLink::Fault(Fault::BadFrame(problem)) => {
                self.report(News::Failed(ProcessFailure::BadLine { text: None, problem }));
            }
            FromLink::Fault(Fault::HelloTimeout) => {
                self.report(News::Failed(ProcessFailure::NoHello(self.startup)))
            }
        }
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct Attach(pub Recipient<News>);

impl Handler<Attach> for Process {
    type Result = ();

    fn handle(&mut self, Attach(keeper): Attach, _: &mut Context<Self>) {
        self.state.iter().for_each(|news| keeper.do_send(news.clone()));
        self.keeper = Some(keeper);
    }
}

/// Ends the process and this actor, and says on the channel how it went.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Dismiss(pub Option<oneshot::Sender<ProcessFailure>>);

impl Handler<Dismiss> for Process {
    type Result = ();

    fn handle(&mut self, Dismiss(on_end): Dismiss, context: &mut Context<Self>) {
        let Some(running) = self.running.take() else { return context.stop() };
        context.wait(running.end().into_actor(self).map(|how, _, context| {
            on_end.map(|on_end| on_end.send(how));
            context.stop();
        }));
    }
}

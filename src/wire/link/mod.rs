//! The actor that runs one connection, and the handle by which others use it.

mod backlog;
mod channel;
mod heartbeat;
mod limits;
mod messages;
mod rate_limiter;
mod state;

use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{self, Poll};
use std::time::Duration;

use actix::{
    Actor, ActorContext, ActorFuture, Addr, AsyncContext, Context, Handler, Message, MessageResult,
};
use channel::Channel;
pub use limits::LinkLimits;
use messages::ToLink;
pub use messages::{Fault, FromLink, Receipt, Received, Subscriber};
use serde::Serialize;
use state::LinkState;

use super::format::Format;
use super::transport::Detached;
use super::{Connection, Inbound};

/// Owns one connection, with its heartbeats and limits, and passes what it reads to its `owner`.
/// It is empty once the connection has moved to another thread.
pub struct Link<M: Inbound>(Option<LinkState<M>>);

impl<M: Inbound> Link<M> {
    /// Starts the host's end, whose peer has yet to say `hello`.
    pub fn start_host(
        connection: Connection<M>,
        owner: Subscriber<M>,
        limits: &LinkLimits,
    ) -> LinkHandle<M> {
        LinkHandle::start(LinkState::host(connection, owner, limits))
    }

    /// Starts the parent's end of a child process, which has `hello_timeout` to say `hello`.
    pub fn start_parent(
        connection: Connection<M>,
        owner: Subscriber<M>,
        hello_timeout: Duration,
    ) -> LinkHandle<M> {
        LinkHandle::start(LinkState::parent(connection, owner, hello_timeout))
    }

    /// Starts the client's end, after `welcome`.
    pub fn start_client(connection: Connection<M>, owner: Subscriber<M>) -> LinkHandle<M> {
        LinkHandle::start(LinkState::client(connection, owner, &LinkLimits::default()))
    }
}

/// Sends to a link, in whichever format the link has.
#[derive(Clone)]
pub struct LinkHandle<M: Inbound> {
    link: Addr<Link<M>>,
    channel: Channel,
    format: Format,
}

impl<M: Inbound> LinkHandle<M> {
    fn start(state: LinkState<M>) -> Self {
        Self { format: state.format(), channel: state.channel(), link: Link(Some(state)).start() }
    }

    /// # Panics
    /// If the message's own `Serialize` fails, which only a game's types can make it do.
    pub fn send(&self, message: &impl Serialize) {
        self.send_frame(self.format.encode(message));
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// `frame` must be in this link's format.
    pub fn send_frame(&self, frame: Vec<u8>) {
        self.channel.send_frame(frame);
    }

    /// Sends match messages and changes of presence to `player`, in place of the link's owner.
    pub fn route_to(&self, player: Subscriber<M>) {
        self.link.do_send(ToLink::Route(Some(player)));
    }

    /// Sends everything to the link's owner again.
    pub fn end_route(&self) {
        self.link.do_send(ToLink::Route(None));
    }

    /// Writes what was sent before, then closes.
    pub fn close(&self) {
        self.link.do_send(ToLink::Close);
    }

    /// Stops the link, and returns its connection unless that has closed.
    pub async fn into_connection(self) -> Option<Connection<M>> {
        let attach = self.link.send(Detach(PhantomData)).await.ok()??;
        attach().ok().map(LinkState::into_connection)
    }

    /// Takes the link off its thread, after which its handles can only send. The result starts it again
    /// on the thread that calls it.
    pub async fn detach(self) -> impl FnOnce() -> Self + Send + use<M> {
        let attach = self.link.send(Detach(PhantomData)).await.ok().flatten();
        move || attach.and_then(|attach| attach().ok()).map_or(self, Self::start)
    }
}

impl<M: Inbound> Actor for Link<M> {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        context.spawn(Driver);
    }
}

impl<M: Inbound> Handler<ToLink<M>> for Link<M> {
    type Result = ();

    fn handle(&mut self, message: ToLink<M>, _: &mut Context<Self>) {
        if let Some(state) = &mut self.0 {
            state.handle(message);
        }
    }
}

#[derive(Message)]
#[rtype(result = "Option<Detached<LinkState<M>>>")]
struct Detach<M: Inbound>(PhantomData<M>);

impl<M: Inbound> Handler<Detach<M>> for Link<M> {
    type Result = MessageResult<Detach<M>>;

    fn handle(&mut self, _: Detach<M>, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.0.take().map(LinkState::detach))
    }
}

/// Polls the connection. Actix polls it after each batch of messages, so they leave in one write.
struct Driver;

impl<M: Inbound> ActorFuture<Link<M>> for Driver {
    type Output = ();

    fn poll(
        self: Pin<&mut Self>,
        link: &mut Link<M>,
        context: &mut Context<Link<M>>,
        task: &mut task::Context<'_>,
    ) -> Poll<()> {
        let finished = link.0.as_mut().map_or(Poll::Ready(()), |state| state.poll(task));
        finished.map(|()| context.stop())
    }
}

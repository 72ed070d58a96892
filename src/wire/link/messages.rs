use actix::{Message, Recipient};
use tokio::sync::oneshot;

use crate::model::Presence;
use crate::wire::{BadMessage, Frame, Inbound};

#[derive(Message)]
#[rtype(result = "()")]
pub enum ToLink<M: Inbound> {
    Send(Frame),
    /// From now on, messages of play and changes of presence go to this listener.
    Route(Listener<M>),
    /// Ends the route.
    Unroute,
    /// Writes what was sent before, then closes.
    Close,
}

#[derive(Message)]
#[rtype(result = "()")]
pub enum FromLink<M: Inbound> {
    Received(Received<M>),
    /// `Gone` is the last that a listener hears.
    Presence(Presence),
    /// The link reads no more, and closes once it is told to.
    Fault(Fault),
}

pub struct Received<M> {
    /// The error says what is wrong with a well-formed frame.
    pub message: Result<M, BadMessage>,
    /// Whether a route is set.
    pub is_routed: bool,
    pub receipt: Receipt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    BadFrame(String),
    NoGreeting,
    Flood,
}

/// The link reads nothing more until this is dropped, which bounds every queue behind it.
/// Dropping it unmarked counts the message against the peer's rate_limiter.
pub struct Receipt(pub(super) oneshot::Sender<()>);

impl Receipt {
    /// Marks the message as one that got the peer somewhere.
    pub fn useful(self) {
        self.0.send(()).ok();
    }
}

/// Where a link sends what it reads. However the link lets go of it, it hears `Gone`.
pub struct Listener<M: Inbound>(Recipient<FromLink<M>>);

impl<M: Inbound> Listener<M> {
    pub fn new(recipient: Recipient<FromLink<M>>) -> Self {
        Self(recipient)
    }

    pub(super) fn tell(&self, message: FromLink<M>) {
        self.0.do_send(message);
    }
}

impl<M: Inbound> Drop for Listener<M> {
    fn drop(&mut self) {
        self.tell(FromLink::Presence(Presence::Gone));
    }
}

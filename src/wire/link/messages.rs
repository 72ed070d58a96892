use actix::{Message, Recipient};
use tokio::sync::oneshot;

use crate::model::Presence;
use crate::wire::{BadMessage, Inbound};

#[derive(Message)]
#[rtype(result = "()")]
pub(super) enum ToLink<M: Inbound> {
    Send(Vec<u8>),
    Route(Option<Subscriber<M>>),
    Close,
}

#[derive(Message)]
#[rtype(result = "()")]
pub enum FromLink<M: Inbound> {
    Received(Received<M>),
    /// `Gone` is the last message that a subscriber gets.
    Presence(Presence),
    /// The link reads no more, and closes once it is told to.
    Fault(Fault),
}

pub struct Received<M> {
    pub message: Result<M, BadMessage>,
    /// Whether match messages are routed to a player.
    pub is_routed: bool,
    pub receipt: Receipt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// With what a frame must be, and what was wrong with this one.
    BadFrame(String),
    HelloTimeout,
    RateLimit,
}

/// The link reads nothing more until this is dropped, which bounds every queue behind it. Dropping
/// it counts the message against the peer's rate limit.
pub struct Receipt(pub(super) oneshot::Sender<Verdict>);

pub(super) enum Verdict {
    Accepted,
    Undone,
}

impl Receipt {
    /// Exempts this message from the rate limit, since it was accepted.
    pub fn accept(self) {
        self.0.send(Verdict::Accepted).ok();
    }

    /// For a message that undoes an accepted one. The two then count against the rate limit.
    pub fn undo(self) {
        self.0.send(Verdict::Undone).ok();
    }
}

/// Where a link sends what it reads. It gets `Gone` when the link drops it, for whatever reason.
pub struct Subscriber<M: Inbound>(Recipient<FromLink<M>>);

impl<M: Inbound> Subscriber<M> {
    pub fn new(recipient: Recipient<FromLink<M>>) -> Self {
        Self(recipient)
    }

    pub(super) fn send(&self, message: FromLink<M>) {
        self.0.do_send(message);
    }
}

impl<M: Inbound> Drop for Subscriber<M> {
    fn drop(&mut self) {
        self.send(FromLink::Presence(Presence::Gone));
    }
}

use actix::{Message, Recipient};

use super::channel::{Channel, Verdict};
use crate::model::Presence;
use crate::wire::{BadMessage, Inbound};

#[derive(Message)]
#[rtype(result = "()")]
pub(super) enum ToLink<M: Inbound> {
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
pub struct Receipt {
    link: Channel,
    verdict: Verdict,
}

impl Receipt {
    pub(super) fn new(link: Channel) -> Self {
        Self { link, verdict: Verdict::Refused }
    }

    /// Exempts this message from the rate limit, since it was accepted.
    pub fn accept(mut self) {
        self.verdict = Verdict::Accepted;
    }

    /// For a message that undoes an accepted one. The two then count against the rate limit.
    pub fn undo(mut self) {
        self.verdict = Verdict::Undone;
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        self.link.send_verdict(self.verdict);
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

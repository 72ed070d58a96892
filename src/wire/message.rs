//! What the messages of both directions have in common.

use serde::de::DeserializeOwned;

/// The messages that one side of a connection reads.
pub trait Inbound: DeserializeOwned + Send + Unpin + 'static {
    const MAX_BYTES: usize;
    /// How deeply maps and lists may nest, the message itself included.
    const MAX_DEPTH: usize;

    fn kind(&self) -> Kind;
}

/// What a link needs to know to route a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ping,
    /// For the match that the peer is in.
    Play,
    Other,
}

/// Why a frame holds no message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// It is not one map within the limits, so the peer does not speak this protocol.
    Frame(String),
    Message(BadMessage),
    /// It was a ping of the transport's own, and has been answered.
    Control,
}

/// A well-formed frame with an unknown `type` or a wrong field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMessage {
    pub problem: String,
    /// The start of the frame, if its format is text.
    pub text: String,
}

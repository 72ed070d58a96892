//! Protocol 1: its messages, their frames, and the link that carries them.

mod dial;
mod frame;
pub mod from_host;
mod heartbeat;
mod link;
mod pipe;
mod rate_limiter;
mod schema;
mod to_host;
mod transport;

pub use dial::{DialError, Dialled};
pub use frame::{BadMessage, Format, Frame, Inbound, Kind};
pub use from_host::{Code, FromHost};
pub use link::{Detach, Fault, FromLink, Link, LinkLimits, Listener, Receipt, Received, ToLink};
pub use schema::{message_schemas, schema_of};
pub use to_host::{Create, Hello, ToHost};
pub use transport::Transport;

/// The version that both sides name in their first message.
pub const PROTOCOL: u64 = 1;

/// Where a host listens unless told otherwise.
pub const DEFAULT_PORT: u16 = 7878;

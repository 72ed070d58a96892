//! Protocol 1, from the bytes up: a transport carries whole frames, a format turns a frame into a
//! message, a [`Connection`] joins the two, and a [`Link`] is the actor that runs a connection.

mod codec;
mod connection;
mod format;
pub mod from_host;
mod lenient;
mod link;
mod message;
mod schema;
mod to_host;
mod transport;

pub use codec::Codec;
pub use connection::Connection;
pub use format::Format;
pub use from_host::{Code, FromHost};
pub use link::{Fault, FromLink, Link, LinkHandle, LinkLimits, Receipt, Received, Subscriber};
pub use message::{BadMessage, Inbound, Kind, ReadError};
pub use schema::{message_schemas, schema_of};
pub use to_host::{Create, Hello, ToHost, Wants};
pub use transport::{Barrier, Incoming, Listener, Socket, connect, connect_child, tls};

/// The version that both sides name in their first message.
pub const PROTOCOL: u64 = 1;

/// Where a host listens by default.
pub const DEFAULT_PORT: u16 = 7878;

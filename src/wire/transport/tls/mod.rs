//! TLS under a socket: a host's [`Acceptor`], and a client's [`Connector`].

#[cfg(feature = "tls")]
mod acceptor;
#[cfg(feature = "tls")]
mod certificate;
#[cfg(feature = "tls")]
mod connector;
#[cfg(feature = "tls")]
mod pem_file;
#[cfg(feature = "tls")]
mod provider;
#[cfg(feature = "tls")]
mod stream;
#[cfg(not(feature = "tls"))]
mod unsupported;
#[cfg(feature = "tls")]
mod verifier;

use std::io;

#[cfg(not(feature = "tls"))]
pub use unsupported::{Acceptor, Connector, TlsStream};
#[cfg(feature = "tls")]
pub use {acceptor::Acceptor, connector::Connector, stream::TlsStream};

/// The first byte that a TLS client sends. No frame and no HTTP request begins with it.
pub const FIRST_BYTE: u8 = 0x16;

/// It is told, in a line for the operator, of a certificate that has changed or is out of date.
pub type OnNotice = Box<dyn Fn(&str) + Send + Sync>;

#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "tls"), expect(dead_code))]
pub enum HandshakeError {
    /// The connection failed, so another attempt may succeed.
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    Tls(TlsError),
}

/// A handshake that would fail again, until someone applies the fix.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct TlsError {
    pub cause: String,
    pub fix: &'static str,
}

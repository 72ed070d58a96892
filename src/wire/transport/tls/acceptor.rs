use std::io;
use std::sync::Arc;

use rustls::ServerConfig;
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::certificate::Certificate;
use super::provider::provider;
use super::{OnNotice, TlsStream};
use crate::config::ConfigError;
use crate::journal::{CertificateSource, Fingerprint, LogFolder};

/// What TLS may hold for a slow reader, beside the link's own limit on that.
const UNSENT_BYTES: usize = 16 << 10;

/// The host's side of a handshake. Its clones share the certificate.
#[derive(Clone)]
pub struct Acceptor {
    tls: TlsAcceptor,
    fingerprint: Fingerprint,
}

impl Acceptor {
    /// A self-signed certificate is kept in `folder`, and made if it is not there.
    pub fn new(
        source: &CertificateSource,
        folder: &LogFolder,
        on_notice: OnNotice,
    ) -> Result<Self, ConfigError> {
        let certificate = Certificate::load(source, folder, on_notice)?;
        let fingerprint = certificate.fingerprint();
        let config = ServerConfig::builder_with_provider(provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(certificate));
        Ok(Self { tls: Arc::new(config).into(), fingerprint })
    }

    /// Of the certificate that it started with.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// It has no timeout, and reads the certificate's files.
    pub async fn accept(&self, socket: TcpStream) -> io::Result<TlsStream> {
        let mut stream = self.tls.accept(socket.into()).await?;
        stream.get_mut().1.set_buffer_limit(Some(UNSENT_BYTES));
        Ok(Box::new(stream.into()))
    }
}

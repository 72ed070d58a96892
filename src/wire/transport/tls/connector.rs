use std::io;
use std::sync::Arc;

use rustls::client::Resumption;
use rustls::pki_types::ServerName;
use rustls::{CertificateError, ClientConfig, Error, InvalidMessage, OtherError};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::provider::provider;
use super::verifier::{Verifier, WrongFingerprint};
use super::{HandshakeError, TlsError, TlsStream};
use crate::config::ConfigError;
use crate::journal::Trust;

/// A client's side of a handshake with one host.
#[derive(Clone, Debug)]
pub struct Connector {
    config: Arc<ClientConfig>,
    name: ServerName<'static>,
}

impl Connector {
    pub fn new(host: &str, trust: &Trust) -> Result<Self, ConfigError> {
        let name = ServerName::try_from(host.to_owned()).map_err(|_| {
            ConfigError::new(format!("no certificate can be for `{host}`"))
                .help("give the host's DNS name or its IP address")
        })?;
        let mut config = ClientConfig::builder_with_provider(provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier::new(trust)?))
            .with_no_client_auth();
        // So that every connection is verified.
        config.resumption = Resumption::disabled();
        Ok(Self { config: config.into(), name })
    }

    pub async fn connect(&self, socket: TcpStream) -> Result<TlsStream, HandshakeError> {
        let connector = TlsConnector::from(Arc::clone(&self.config));
        let stream = connector.connect(self.name.clone(), socket.into()).await.map_err(explain)?;
        Ok(Box::new(stream.into()))
    }
}

fn explain(error: io::Error) -> HandshakeError {
    let (cause, fix) = match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        None => return HandshakeError::Io(error),
        Some(Error::InvalidCertificate(error)) => explain_certificate(error),
        Some(Error::InvalidMessage(InvalidMessage::InvalidContentType)) => (
            "it does not use TLS on that port".into(),
            "start the host with --tls, or join without tls://, --fingerprint and --ca",
        ),
        Some(other) => (
            format!("the TLS handshake failed: {other}"),
            "check the address, and that the host takes TLS 1.2 or 1.3",
        ),
    };
    HandshakeError::Tls(TlsError { cause, fix })
}

fn explain_certificate(error: &CertificateError) -> (String, &'static str) {
    use CertificateError::*;
    let fix = match error {
        Other(OtherError(cause)) if cause.is::<WrongFingerprint>() => {
            let fix = "ask whoever runs the host for its fingerprint, since someone else may be \
                       answering";
            return (cause.to_string(), fix);
        }
        // The second is for an authority of the same name.
        UnknownIssuer | BadSignature => {
            return (
                "its certificate is not signed by a trusted authority".into(),
                "give the --fingerprint that the host printed, or its authority with --ca FILE",
            );
        }
        NotValidForName | NotValidForNameContext { .. } => {
            "join it by a name that its certificate has as a subjectAltName, or give its --fingerprint"
        }
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
            "check this machine's clock, or ask whoever runs the host to renew it"
        }
        _ => "ask whoever runs the host to replace it, or give its --fingerprint",
    };
    (format!("its certificate is refused ({error})"), fix)
}

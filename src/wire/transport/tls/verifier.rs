//! How a client decides that a certificate is its host's.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    CertificateError, DigitallySignedStruct, Error, OtherError, RootCertStore, SignatureScheme,
};

use super::pem_file::{certificates, read_pem};
use super::provider::provider;
use crate::config::ConfigError;
use crate::journal::{Fingerprint, Trust};

#[derive(Debug)]
pub struct Verifier {
    rule: Rule,
    algorithms: WebPkiSupportedAlgorithms,
}

#[derive(Debug)]
enum Rule {
    /// Its names and dates do not matter.
    Fingerprint(Fingerprint),
    SignedBy(Arc<WebPkiServerVerifier>, Vec<CertificateDer<'static>>),
}

#[derive(Debug, thiserror::Error)]
#[error("its certificate has the fingerprint {found}, not {expected}")]
pub struct WrongFingerprint {
    found: Fingerprint,
    expected: Fingerprint,
}

impl Verifier {
    pub fn new(trust: &Trust) -> Result<Self, ConfigError> {
        let rule = match trust {
            Trust::Fingerprint(fingerprint) => Rule::Fingerprint(*fingerprint),
            Trust::Authority(path) => Rule::signed_by(certificates(path, &read_pem(path)?)?)
                .ok_or_else(|| {
                    ConfigError::new(format!("no certificate in {} can be used", path.display()))
                        .help("give that of the authority that signed the host's")
                })?,
            Trust::System => Rule::signed_by(rustls_native_certs::load_native_certs().certs)
                .ok_or_else(|| {
                    ConfigError::new("this machine has no list of certificate authorities")
                        .help("give the host's --fingerprint, or its authority with --ca")
                })?,
        };
        Ok(Self { rule, algorithms: provider().signature_verification_algorithms })
    }
}

impl Rule {
    /// None if there is no valid one among them.
    fn signed_by(authorities: Vec<CertificateDer<'static>>) -> Option<Self> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(authorities.iter().cloned());
        let verifier =
            WebPkiServerVerifier::builder_with_provider(roots.into(), provider().into()).build();
        Some(Self::SignedBy(verifier.ok()?, authorities))
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match &self.rule {
            &Rule::Fingerprint(expected) => {
                let found = Fingerprint::of(certificate);
                if found != expected {
                    let error = OtherError(Arc::new(WrongFingerprint { found, expected }));
                    return Err(CertificateError::Other(error).into());
                }
            }
            Rule::SignedBy(verifier, authorities) => {
                match verifier.verify_server_cert(certificate, chain, name, ocsp, now) {
                    // `openssl req -x509` marks a self-signed certificate as an authority. Its
                    // dates have been checked by now.
                    Err(error) if is_an_authority(&error) => {
                        if !authorities.contains(certificate) {
                            return Err(CertificateError::UnknownIssuer.into());
                        }
                        verify_server_name(&certificate.try_into()?, name)?;
                    }
                    verdict => return verdict,
                }
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// Verifying looks at the dates first, so no authority is needed to learn this.
pub fn is_out_of_date(certificate: &CertificateDer<'_>) -> bool {
    let usage = webpki::KeyUsage::server_auth();
    webpki::EndEntityCert::try_from(certificate).is_ok_and(|parsed| {
        matches!(
            parsed.verify_for_usage(&[], &[], &[], UnixTime::now(), usage, None, None),
            Err(webpki::Error::CertExpired { .. }
                | webpki::Error::CertNotValidYet { .. }
                | webpki::Error::InvalidCertValidity)
        )
    })
}

fn is_an_authority(error: &Error) -> bool {
    matches!(error, Error::InvalidCertificate(CertificateError::Other(OtherError(cause)))
        if matches!(cause.downcast_ref(), Some(webpki::Error::CaUsedAsEndEntity)))
}

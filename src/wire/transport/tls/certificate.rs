//! A host's certificate and key, and their files.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rcgen::{CertificateParams, DnType, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tempfile::NamedTempFile;

use super::OnNotice;
use super::pem_file::{certificates, not_pem, read_pem};
use super::provider::provider;
use super::verifier::is_out_of_date;
use crate::config::ConfigError;
use crate::journal::{CertificateSource, Fingerprint, LogFolder, sync_folder_of};

/// It holds the key too, so that two hosts that start at once cannot mix theirs.
const SELF_SIGNED: &str = "tls.pem";

/// It looks at its files at each handshake. While they are wrong, as halfway through a renewal, the
/// last good certificate stays.
pub struct Certificate {
    cert: PathBuf,
    key: PathBuf,
    current: Mutex<Current>,
    on_notice: OnNotice,
}

struct Current {
    key: Arc<CertifiedKey>,
    /// What the two files held when they were last read. None if that failed.
    texts: Option<[String; 2]>,
}

impl Certificate {
    pub fn load(
        source: &CertificateSource,
        folder: &LogFolder,
        on_notice: OnNotice,
    ) -> Result<Self, ConfigError> {
        let (cert, key) = match source {
            CertificateSource::Files { cert, key } => (cert.clone(), key.clone()),
            CertificateSource::SelfSigned => {
                let path = self_signed(folder.path())?;
                (path.clone(), path)
            }
        };
        let with_fix = |error: ConfigError| match source {
            CertificateSource::Files { .. } => {
                error.or_else("name other files with --tls-cert and --tls-key")
            }
            CertificateSource::SelfSigned => {
                error.help("restore it, or delete it to get a new certificate and fingerprint")
            }
        };
        let texts = read_both(&cert, &key).map_err(with_fix)?;
        let parsed = Arc::new(parse(&cert, &key, &texts).map_err(with_fix)?);
        let current = Mutex::new(Current { key: Arc::clone(&parsed), texts: Some(texts) });
        let certificate = Self { cert, key, current, on_notice };
        certificate.check_dates(&parsed);
        Ok(certificate)
    }

    /// It is still served, since guests with its fingerprint accept it.
    fn check_dates(&self, key: &CertifiedKey) {
        if is_out_of_date(&key.cert[0]) {
            let path = self.cert.display();
            self.report(&format!(
                "warning: the certificate in {path} has expired or is not valid yet; renew it"
            ));
        }
    }

    fn report(&self, line: &str) {
        tracing::warn!("{line}");
        (self.on_notice)(line);
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.current.lock().key.cert[0])
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let mut current = self.current.lock();
        let read = read_both(&self.cert, &self.key);
        if read.as_ref().ok() != current.texts.as_ref() {
            current.texts = read.as_ref().ok().cloned();
            match read.and_then(|texts| parse(&self.cert, &self.key, &texts)) {
                Ok(key) => {
                    self.report(&format!(
                        "read a new certificate, with the fingerprint {}; guests who join by \
                         fingerprint need that one",
                        Fingerprint::of(&key.cert[0])
                    ));
                    self.check_dates(&key);
                    current.key = key.into();
                }
                Err(error) => self.report(&format!("kept the old certificate: {error}")),
            }
        }
        Some(Arc::clone(&current.key))
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Certificate").field(&self.cert).finish()
    }
}

fn read_both(cert: &Path, key: &Path) -> Result<[String; 2], ConfigError> {
    Ok([read_pem(cert)?, read_pem(key)?])
}

fn parse(cert: &Path, key: &Path, texts: &[String; 2]) -> Result<CertifiedKey, ConfigError> {
    let chain = certificates(cert, &texts[0])?;
    let secret = PrivateKeyDer::from_pem_slice(texts[1].as_bytes()).map_err(|error| {
        not_pem(key, "private key without a passphrase", &error)
            .help("give the certificate's key in PEM; `openssl pkey` removes a passphrase")
    })?;
    let (cert, key) = (cert.display(), key.display());
    CertifiedKey::from_der(chain, secret, &provider()).map_err(|error| match error {
        rustls::Error::InconsistentKeys(_) => {
            ConfigError::new(format!("{key} is not the key of the first certificate in {cert}"))
                .help(
                    "give the key that it was made with, and put it before any others of its chain",
                )
        }
        rustls::Error::InvalidCertificate(why) => {
            ConfigError::new(format!("the certificate in {cert} cannot be used: {why}"))
                .help("give one of X.509 version 3, with a subjectAltName")
        }
        _ => ConfigError::new(format!("the key in {key} cannot be used"))
            .help("give one of RSA with 2048 to 4096 bits, ECDSA with P-256 or P-384, or Ed25519"),
    })
}

/// The path of the host's own certificate, which is made if it is not there.
fn self_signed(folder: &Path) -> Result<PathBuf, ConfigError> {
    let path = folder.join(SELF_SIGNED);
    if path.exists() {
        return Ok(path);
    }
    let write = || -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        // Only its owner may read a temporary file.
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(generate().map_err(io::Error::other)?.as_bytes())?;
        file.as_file().sync_data()?;
        file.persist_noclobber(&path)?;
        sync_folder_of(&path);
        Ok(())
    };
    match write() {
        Err(error) if !path.exists() => {
            Err(ConfigError::new(format!("cannot write {}: {error}", path.display()))
                .help("choose another folder with --log-dir, or give --tls-cert and --tls-key"))
        }
        _ => Ok(path),
    }
}

fn generate() -> Result<String, rcgen::Error> {
    let mut params = CertificateParams::new(["localhost", "127.0.0.1", "::1"].map(String::from))?;
    params.distinguished_name.push(DnType::CommonName, "Playhouse host");
    let key = KeyPair::generate()?;
    Ok(params.self_signed(&key)?.pem() + &key.serialize_pem())
}

//! Where a host is and how it is recognised, as token files keep it.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A host as a user named it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endpoint {
    /// A name, or an IP address without brackets.
    pub host: String,
    pub port: u16,
    /// None for a link that is not encrypted.
    pub tls: Option<Trust>,
}

/// What a host's certificate is verified by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    /// The authorities that this machine trusts.
    #[default]
    System,
    /// The certificates in this PEM file.
    Authority(PathBuf),
    Fingerprint(Fingerprint),
}

/// The SHA-256 of a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] [u8; 32]);

impl Endpoint {
    pub const TLS_SCHEME: &str = "tls://";
}

impl Display for Endpoint {
    /// As `join` takes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, tls } = self;
        let scheme = if tls.is_some() { Self::TLS_SCHEME } else { "" };
        if host.contains(':') {
            write!(f, "{scheme}[{host}]:{port}")
        } else {
            write!(f, "{scheme}{host}:{port}")
        }
    }
}

impl Fingerprint {
    #[cfg_attr(not(feature = "tls"), expect(dead_code))]
    pub fn of(certificate: &[u8]) -> Self {
        Self(Sha256::digest(certificate).into())
    }
}

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    /// OpenSSL and browsers put colons or spaces between the bytes, and OpenSSL a label before them.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.rsplit_once('=').map_or(text, |(_, digits)| digits);
        let digits = text.replace(|it: char| it == ':' || it.is_whitespace(), "");
        let bytes = hex::FromHex::from_hex(digits);
        bytes.map(Self).map_err(|_| "a fingerprint is the 64 hex digits that the host prints")
    }
}

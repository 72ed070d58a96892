use std::net::SocketAddr;
use std::ops::Not;
use std::path::PathBuf;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use super::PasswordHash;

/// How a match is hosted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosting {
    pub mode: Mode,
    pub listen: Option<SocketAddr>,
    /// Where `play` or `resume` serves the pages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub web_listen: Option<SocketAddr>,
    /// Whether `0.0.0.0` in those stands for the private addresses of IPv6 too.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub lan: bool,
    /// The other sites and names that may use those pages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub origins: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trusted_proxies: Vec<IpNet>,
    /// None if connections are not encrypted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tls: Option<CertificateSource>,
    pub password: Option<PasswordHash>,
    /// Whether each tick waits for every seat.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub lockstep: bool,
}

/// The command that a match runs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Play,
    Serve,
    Arena,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CertificateSource {
    /// The host makes one, and keeps it beside its journals.
    SelfSigned,
    /// Absolute paths of PEM files, which are valid Unicode.
    Files { cert: PathBuf, key: PathBuf },
}

impl Hosting {
    /// For a match that nobody can connect to.
    pub const fn offline(mode: Mode) -> Self {
        Self {
            mode,
            listen: None,
            web_listen: None,
            lan: false,
            origins: Vec::new(),
            public_url: None,
            trusted_proxies: Vec::new(),
            tls: None,
            password: None,
            lockstep: false,
        }
    }
}

use std::path::{Path, PathBuf};

use super::ConfigError;
use super::node::Fields;

/// How to reach a NATS broker. It has no `Debug`, since the URL may hold a password.
#[derive(Clone, Default)]
pub struct NatsConfig {
    pub url: Option<String>,
    /// A user's JWT and key, as `nsc` writes them.
    pub creds: Option<PathBuf>,
    /// A file with a user's seed.
    pub nkey: Option<PathBuf>,
    /// The authority of the broker's certificate, in place of the system's.
    pub ca: Option<PathBuf>,
    /// The client's certificate, which goes with `key`.
    pub cert: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

impl NatsConfig {
    pub(super) const KEYS: &[&str] =
        &["nats", "nats_creds", "nats_nkey", "nats_ca", "nats_cert", "nats_key"];

    pub(super) fn read(fields: &Fields, file: &Path) -> Result<Self, ConfigError> {
        Ok(Self {
            url: fields.optional("nats")?,
            creds: fields.path("nats_creds", file)?,
            nkey: fields.path("nats_nkey", file)?,
            ca: fields.path("nats_ca", file)?,
            cert: fields.path("nats_cert", file)?,
            key: fields.path("nats_key", file)?,
        })
    }
}

use std::path::PathBuf;

use clap::Args;

use crate::config::NatsConfig;

/// The flags of the commands that use a broker. The variables are those of NATS's own tool.
#[derive(Args)]
#[command(next_help_heading = "The broker")]
pub struct NatsFlags {
    /// The NATS broker between an arena and its workers: nats://[USER:PASSWORD@]HOST[:PORT], or tls://
    #[arg(long, value_name = "URL")]
    nats: Option<String>,
    /// Log in with this .creds file
    #[arg(long, value_name = "FILE", env = "NATS_CREDS")]
    nats_creds: Option<PathBuf>,
    /// Log in with the NKey seed in this file
    #[arg(long, value_name = "FILE", env = "NATS_NKEY")]
    nats_nkey: Option<PathBuf>,
    /// Verify the broker by this authority, in PEM [default: the system's]
    #[arg(long, value_name = "FILE", env = "NATS_CA")]
    nats_ca: Option<PathBuf>,
    /// Show the broker this certificate, in PEM
    #[arg(long, value_name = "FILE", env = "NATS_CERT")]
    nats_cert: Option<PathBuf>,
    /// The key of that certificate, in PEM
    #[arg(long, value_name = "FILE", env = "NATS_KEY")]
    nats_key: Option<PathBuf>,
}

impl NatsFlags {
    pub fn apply_to(&self, file: NatsConfig) -> NatsConfig {
        NatsConfig {
            url: self.nats.clone().or(file.url),
            creds: self.nats_creds.clone().or(file.creds),
            nkey: self.nats_nkey.clone().or(file.nkey),
            ca: self.nats_ca.clone().or(file.ca),
            cert: self.nats_cert.clone().or(file.cert),
            key: self.nats_key.clone().or(file.key),
        }
    }
}

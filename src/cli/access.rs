use std::net::SocketAddr;

use crate::config::{TrustedProxies, WebOrigin};
use crate::journal::{CertificateSource, Hosting, Mode, PasswordHash};
use crate::model::OutputLevel;

/// Who can reach a host, and how.
#[derive(Default)]
pub struct Access {
    /// None unless one was named.
    pub address: Option<SocketAddr>,
    /// None if no pages are served.
    pub web_address: Option<SocketAddr>,
    /// Whether `0.0.0.0` stands for the private addresses of IPv6 too.
    pub lan: bool,
    pub origins: Vec<WebOrigin>,
    pub public_url: Option<WebOrigin>,
    pub proxies: TrustedProxies,
    pub tls: Option<CertificateSource>,
    pub replay_output: OutputLevel,
    pub password: Option<PasswordHash>,
}

impl Access {
    /// As a journal records it.
    pub fn hosting(&self, mode: Mode, lockstep: bool) -> Hosting {
        let text = |origin: &WebOrigin| origin.as_str().into();
        Hosting {
            mode,
            listen: self.address,
            web_listen: self.web_address,
            lan: self.lan,
            origins: self.origins.iter().map(text).collect(),
            public_url: self.public_url.as_ref().map(text),
            trusted_proxies: self.proxies.0.clone(),
            tls: self.tls.clone(),
            password: self.password.clone(),
            lockstep,
        }
    }
}

impl From<Hosting> for Access {
    fn from(hosting: Hosting) -> Self {
        Self {
            address: hosting.listen,
            web_address: hosting.web_listen,
            lan: hosting.lan,
            origins: hosting.origins.into_iter().map(Into::into).collect(),
            public_url: hosting.public_url.map(Into::into),
            proxies: TrustedProxies(hosting.trusted_proxies),
            tls: hosting.tls,
            replay_output: OutputLevel::default(),
            password: hosting.password,
        }
    }
}

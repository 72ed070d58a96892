//! The flags that say where and how a host listens.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{self, PathBuf};

use clap::Args;

use super::access::Access;
use super::address::{self, DEFAULT, DEFAULT_WEB};
use super::show_output::ShowOutput;
use crate::config::{ConfigError, Located, NetworkConfig, WebOrigin};
use crate::journal::{CertificateSource, PasswordHash};

const PASSWORD_VARIABLE: &str = "PLAYHOUSE_PASSWORD";

#[derive(Args, Default)]
pub struct PasswordFlag {
    /// The password that remote players must give
    #[arg(long, value_name = "TEXT", env = PASSWORD_VARIABLE, hide_env_values = true)]
    pub password: Option<String>,
}

impl PasswordFlag {
    /// What a command line without the flag gives.
    pub fn from_environment() -> Self {
        Self { password: std::env::var(PASSWORD_VARIABLE).ok() }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Network")]
pub struct ListenFlags {
    /// Where to listen for remote players; port 0 picks one [default: 127.0.0.1:7878]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Also serve pages, to play and watch in a browser
    #[arg(long)]
    pub web: bool,
    /// Where to serve the pages; implies --web [default: 127.0.0.1:7879]
    #[arg(long, value_name = "ADDR")]
    web_listen: Option<String>,
    /// What a finished match's page shows of the agents that run here, to anyone with its link
    /// [default: none]
    #[arg(long, value_name = "WHAT", value_enum, ignore_case = true)]
    replay_output: Option<ShowOutput>,
    /// Listen on all interfaces, and print the `join` line and the link to share
    #[arg(long)]
    pub lan: bool,
    /// Where others open the pages, as behind a proxy; it is put in the links
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Encrypt the link and the pages, with a certificate that the host makes and keeps
    #[arg(long)]
    pub tls: bool,
    /// Encrypt with this certificate and its chain, in PEM; it is read again when it changes
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The private key of --tls-cert, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    #[command(flatten)]
    pub password: PasswordFlag,
}

impl ListenFlags {
    /// The flags take the place of what a config file has.
    pub fn apply_to_config(&self, config: NetworkConfig) -> Result<Access, ConfigError> {
        self.apply_to(Access {
            address: resolve(config.listen, DEFAULT)?,
            web_address: web_address(config.web, config.web_listen)?,
            lan: false,
            origins: config.origins,
            public_url: config.public_url,
            proxies: config.trusted_proxies,
            tls: certificate_files(config.tls_cert, config.tls_key)?
                .or(config.tls.then_some(CertificateSource::SelfSigned)),
            replay_output: config.replay_output,
            password: config.password.as_deref().and_then(PasswordHash::unless_empty),
        })
    }

    pub fn apply_to(&self, access: Access) -> Result<Access, ConfigError> {
        let given = |flag, text: &Option<String>, default| {
            resolve(text.as_deref().map(|text| Located::argument(flag, text)), default)
        };
        let address = given("--listen", &self.listen, DEFAULT)?.or(access.address);
        let web_address =
            given("--web-listen", &self.web_listen, DEFAULT_WEB)?.or(access.web_address);
        let widen = |address| if self.lan { on_all_interfaces(address) } else { address };
        let password = self.password.password.as_deref();
        let public_url = self.public_url.as_ref().map(|it| Located::argument("--public-url", it));
        let files = certificate_files(self.tls_cert.clone(), self.tls_key.clone())?;
        Ok(Access {
            address: address.or(self.lan.then_some(DEFAULT)).map(widen),
            web_address: web_address.or(self.web.then_some(DEFAULT_WEB)).map(widen),
            lan: self.lan || access.lan,
            origins: access.origins,
            public_url: public_url
                .as_ref()
                .map(WebOrigin::parse)
                .transpose()?
                .or(access.public_url),
            proxies: access.proxies,
            tls: files.or(access.tls).or(self.tls.then_some(CertificateSource::SelfSigned)),
            replay_output: self.replay_output.map_or(access.replay_output, Into::into),
            password: password.map_or(access.password, PasswordHash::unless_empty),
        })
    }
}

/// From the keys `web` and `web_listen`.
pub fn web_address(
    is_wanted: bool,
    given: Option<Located<String>>,
) -> Result<Option<SocketAddr>, ConfigError> {
    Ok(resolve(given, DEFAULT_WEB)?.or(is_wanted.then_some(DEFAULT_WEB)))
}

pub fn on_all_interfaces(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address
    } else {
        (Ipv4Addr::UNSPECIFIED, address.port()).into()
    }
}

/// The paths become absolute, since a journal keeps them for `resume`.
fn certificate_files(
    cert: Option<PathBuf>,
    key: Option<PathBuf>,
) -> Result<Option<CertificateSource>, ConfigError> {
    let absolute = |given: PathBuf| {
        path::absolute(&given).ok().filter(|path| path.to_str().is_some()).ok_or_else(|| {
            ConfigError::new(format!("cannot use the path `{}`", given.display()))
                .help("give a file whose whole path is valid Unicode")
        })
    };
    let Some((cert, key)) = cert.zip(key) else { return Ok(None) };
    Ok(Some(CertificateSource::Files { cert: absolute(cert)?, key: absolute(key)? }))
}

pub fn resolve(
    text: Option<Located<String>>,
    default: SocketAddr,
) -> Result<Option<SocketAddr>, ConfigError> {
    text.map(|text| address::resolve(&text, default).map(|all| all[0])).transpose()
}

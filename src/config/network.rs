use std::net::IpAddr;
use std::path::{Path, PathBuf};

use ipnet::IpNet;

use super::node::Fields;
use super::{ConfigError, Located};
use crate::model::OutputLevel;

/// The keys of a match's or a server's file that say who can reach the host.
#[derive(Debug, Default)]
pub struct NetworkConfig {
    pub listen: Option<Located<String>>,
    pub password: Option<String>,
    pub web: bool,
    /// Implies `web`.
    pub web_listen: Option<Located<String>>,
    /// The other sites whose pages may connect, and the names under which the host's own are served.
    pub origins: Vec<WebOrigin>,
    /// How much of what the host's own agents wrote is shown in its replay pages.
    pub replay_output: OutputLevel,
    /// Where others open the pages, if that is not their own address.
    pub public_url: Option<WebOrigin>,
    pub trusted_proxies: TrustedProxies,
    pub tls: bool,
    /// These two come together, and imply `tls`.
    pub tls_cert: Option<PathBuf>,
    pub tls_key: Option<PathBuf>,
}

/// The peers whose word is taken for the address of a client.
#[derive(Clone, Debug, Default)]
pub struct TrustedProxies(pub Vec<IpNet>);

/// A site's scheme, name and port, as a browser writes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebOrigin(String);

impl NetworkConfig {
    pub(super) const KEYS: &[&str] = &[
        "listen",
        "password",
        "web",
        "web_listen",
        "origins",
        "replay_output",
        "public_url",
        "trusted_proxies",
        "tls",
        "tls_cert",
        "tls_key",
    ];

    pub(super) fn read(fields: &Fields, file: &Path) -> Result<Self, ConfigError> {
        let (tls_cert, tls_key) = (fields.path("tls_cert", file)?, fields.path("tls_key", file)?);
        let tls = fields.located::<bool>("tls")?;
        if tls_cert.is_some() || tls_key.is_some() {
            fields.required::<PathBuf>("tls_cert", "\"cert.pem\"")?;
            fields.required::<PathBuf>("tls_key", "\"key.pem\"")?;
            if let Some(Located { value: false, origin }) = &tls {
                let error = ConfigError::new("`tls` is false, but a certificate is given");
                return Err(error
                    .help("set it to true, or remove `tls_cert` and `tls_key`")
                    .at(origin));
            }
        }
        let public_url = read_text(fields, "public_url", "https://games.example.org")?;
        Ok(Self {
            public_url: public_url.as_ref().map(WebOrigin::parse).transpose()?,
            trusted_proxies: TrustedProxies::read(fields)?,
            tls: tls.is_some_and(|tls| tls.value),
            tls_cert,
            tls_key,
            listen: read_text(fields, "listen", "127.0.0.1:7878")?,
            password: fields.optional("password")?,
            web: fields.optional("web")?.unwrap_or_default(),
            web_listen: read_text(fields, "web_listen", "127.0.0.1:7879")?,
            origins: WebOrigin::read_all(fields)?,
            replay_output: fields.optional("replay_output")?.unwrap_or_default(),
        })
    }
}

/// A value of another type gets `example` as its help.
pub(super) fn read_text(
    fields: &Fields,
    key: &str,
    example: &str,
) -> Result<Option<Located<String>>, ConfigError> {
    fields
        .located(key)
        .map_err(|error| error.help(format!("write it as in: {key} = \"{example}\"")))
}

/// As [`read_text`], for a list.
fn read_texts(
    fields: &Fields,
    key: &str,
    example: &str,
) -> Result<Vec<Located<String>>, ConfigError> {
    let help = |error: ConfigError| error.help(format!("write it as in: {key} = [\"{example}\"]"));
    Ok(fields.located_list(key).map_err(help)?.unwrap_or_default())
}

impl TrustedProxies {
    pub fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    fn read(fields: &Fields) -> Result<Self, ConfigError> {
        let parse = |Located { value, origin }: Located<String>| {
            let text = value.trim();
            let address = text.parse().map(|address: IpAddr| address.to_canonical().into());
            address.or_else(|_| text.parse()).map_err(|_| {
                ConfigError::new(format!("`{value}` is not an IP address or a network"))
                    .help("write it with no name and no port, such as \"127.0.0.1\" or \"10.0.0.0/8\"")
                    .at(&origin)
            })
        };
        let given = read_texts(fields, "trusted_proxies", "127.0.0.1")?;
        given.into_iter().map(parse).collect::<Result<_, _>>().map(Self)
    }
}

impl From<String> for WebOrigin {
    /// For one that was parsed before it was stored.
    fn from(origin: String) -> Self {
        Self(origin)
    }
}

impl WebOrigin {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn read_all(fields: &Fields) -> Result<Vec<Self>, ConfigError> {
        read_texts(fields, "origins", "https://games.example.org")?
            .iter()
            .map(Self::parse)
            .collect()
    }

    /// Its name or address, as in a URL.
    pub fn host(&self) -> &str {
        let site = self.0.split_once("://").map_or(self.as_str(), |(_, site)| site);
        site.rsplit_once(':')
            .filter(|(_, port)| !port.ends_with(']'))
            .map_or(site, |(host, _)| host)
    }

    pub fn parse(given: &Located<String>) -> Result<Self, ConfigError> {
        let text = given.value.trim().trim_end_matches('/').to_ascii_lowercase();
        let default_port = match text.split_once("://") {
            Some((_, site))
                if site.contains(['/', '*', '?', '#', '@'])
                    || !site.bytes().all(|it| it.is_ascii_graphic()) =>
            {
                None
            }
            Some(("http", _)) => Some(":80"),
            Some(("https", _)) => Some(":443"),
            _ => None,
        };
        let port = text.rsplit(':').next().filter(|it| !it.starts_with('/') && !it.ends_with(']'));
        let has_valid_port = port.is_none_or(|port| port.parse::<u16>().is_ok());
        let Some(default_port) = default_port.filter(|_| has_valid_port) else {
            return Err(ConfigError::new(format!("`{}` is not a site's origin", given.value))
                .help(
                    "write its scheme and name with no path, such as \"https://games.example.org\"",
                )
                .at(&given.origin));
        };
        Ok(Self(text.strip_suffix(default_port).unwrap_or(&text).into()))
    }
}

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
}

/// A site's scheme, name and port, as a browser writes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebOrigin(String);

impl NetworkConfig {
    pub(super) fn read(fields: &Fields) -> Result<Self, ConfigError> {
        Ok(Self {
            listen: fields.located("listen")?,
            password: fields.optional("password")?,
            web: fields.optional("web")?.unwrap_or_default(),
            web_listen: fields.located("web_listen")?,
            origins: WebOrigin::read_all(fields)?,
            replay_output: fields.optional("replay_output")?.unwrap_or_default(),
        })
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
        fields.located_list("origins")?.unwrap_or_default().iter().map(Self::parse).collect()
    }

    fn parse(given: &Located<String>) -> Result<Self, ConfigError> {
        let text = given.value.trim().trim_end_matches('/').to_ascii_lowercase();
        let default_port = match text.split_once("://") {
            Some((_, site)) if site.contains(['/', '*', ' ', '?', '#']) || !site.is_ascii() => None,
            Some(("http", _)) => Some(":80"),
            Some(("https", _)) => Some(":443"),
            _ => None,
        };
        let Some(default_port) = default_port else {
            return Err(ConfigError::new(format!("`{}` is not a site's origin", given.value))
                .help(
                    "write its scheme and name with no path, such as \"https://games.example.org\"",
                )
                .at(&given.origin));
        };
        Ok(Self(text.strip_suffix(default_port).unwrap_or(&text).into()))
    }
}

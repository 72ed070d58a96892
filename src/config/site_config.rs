use super::network::read_text;
use super::node::Fields;
use super::{ConfigError, Located, WebOrigin};
use crate::model::OutputLevel;

/// The keys of a tournament's file that say what its site shows, and where it is served.
#[derive(Debug)]
pub struct SiteConfig {
    pub web: bool,
    /// Implies `web`.
    pub web_listen: Option<Located<String>>,
    pub origins: Vec<WebOrigin>,
    /// How much of what agents wrote is published.
    pub output: OutputLevel,
    /// For each agent, in the site's files.
    pub replays: u16,
}

impl Default for SiteConfig {
    fn default() -> Self {
        let output = OutputLevel::All;
        Self { web: false, web_listen: None, origins: Vec::new(), output, replays: 10 }
    }
}

impl SiteConfig {
    pub(super) const KEYS: &[&str] = &["web", "web_listen", "origins", "replay_output", "replays"];

    pub(super) fn read(fields: &Fields) -> Result<Self, ConfigError> {
        let default = Self::default();
        Ok(Self {
            web: fields.optional("web")?.unwrap_or(default.web),
            web_listen: read_text(fields, "web_listen", "127.0.0.1:7879")?,
            origins: WebOrigin::read_all(fields)?,
            output: fields.optional("replay_output")?.unwrap_or(default.output),
            replays: fields.optional("replays")?.unwrap_or(default.replays),
        })
    }
}

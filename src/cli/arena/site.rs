//! The arena's site: its flags, and keeping its files up to date.

use std::convert::Infallible;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use tokio::time::Instant;

use crate::arena::{EventSink, LastFailure, Snapshot, Snapshots};
use crate::cli::access::Access;
use crate::cli::listen;
use crate::cli::show_output::ShowOutput;
use crate::config::{ConfigError, Located, SiteConfig};
use crate::players::Pool;
use crate::web::{SiteError, SiteFolder};

/// How often the files are written while matches are played.
const WRITE_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Args)]
#[command(next_help_heading = "The site")]
pub struct SiteFlags {
    /// Serve the standings live, with a replay of every match in --out
    #[arg(long)]
    web: bool,
    /// Where to serve them; implies --web [default: 127.0.0.1:7879]
    #[arg(long, value_name = "ADDR")]
    web_listen: Option<String>,
    /// Serve them on all interfaces, and print the link to share; implies --web
    #[arg(long)]
    lan: bool,
    /// What the site, the report and standings.csv show of what agents wrote [default: all]
    #[arg(long, value_name = "WHAT", value_enum, ignore_case = true)]
    replay_output: Option<ShowOutput>,
    /// Replays for each agent in the site's files [default: 10]
    #[arg(long, value_name = "N")]
    replays: Option<u16>,
}

impl SiteFlags {
    pub fn apply_to(&self, file: SiteConfig) -> SiteConfig {
        let web_listen = self.web_listen.as_ref().map(|it| Located::argument("--web-listen", it));
        SiteConfig {
            web: self.web || self.lan || file.web,
            web_listen: web_listen.or(file.web_listen),
            origins: file.origins,
            output: self.replay_output.map_or(file.output, Into::into),
            replays: self.replays.unwrap_or(file.replays),
        }
    }

    pub fn access(&self, site: &SiteConfig) -> Result<Access, ConfigError> {
        let address = listen::web_address(site.web, site.web_listen.clone())?;
        let web_address =
            address.map(|it| if self.lan { listen::on_all_interfaces(it) } else { it });
        Ok(Access {
            web_address,
            lan: self.lan,
            origins: site.origins.clone(),
            ..Access::default()
        })
    }
}

/// Writes the site's files on a thread of its own, one snapshot after another.
pub struct SiteWriter {
    folder: Arc<SiteFolder>,
    thread: Pool,
}

impl SiteWriter {
    pub fn new(folder: SiteFolder) -> io::Result<Self> {
        Ok(Self { folder: folder.into(), thread: Pool::new(NonZeroUsize::MIN)? })
    }

    /// Gives the path of the first page.
    pub async fn write(&self, snapshot: Arc<Snapshot>) -> Result<PathBuf, SiteError> {
        let folder = Arc::clone(&self.folder);
        self.thread.compute(move || folder.write(snapshot)).await.unwrap_or(Err(SiteError::Panic))
    }

    /// Writes whenever nothing is left to play, and now and then before that.
    pub async fn follow(&self, mut snapshots: Snapshots, on_event: &EventSink) -> Infallible {
        let (mut last_write, mut failure) = (Instant::now(), LastFailure::default());
        while snapshots.changed().await.is_ok() {
            let is_due =
                |it: &Arc<Snapshot>| it.is_complete() || last_write.elapsed() >= WRITE_INTERVAL;
            let Some(snapshot) = snapshots.borrow_and_update().clone().filter(is_due) else {
                continue;
            };
            failure.update(self.write(snapshot).await.err(), on_event);
            last_write = Instant::now();
        }
        std::future::pending().await
    }
}

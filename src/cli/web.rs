use clap::Args;

use super::Failure;
use super::listen::PasswordFlag;
use super::pages::open_in_browser;
use super::serve::Serve;
use crate::registry::Catalog;

pub const EXAMPLES: &str = "Examples:
  playhouse web
  playhouse web --lan --password sesame";

/// Who can open the pages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    ThisMachine,
    Network,
}

#[derive(Args)]
pub struct Web {
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    serve: Serve,
}

impl Web {
    pub fn with_reach(reach: Reach) -> Self {
        let mut serve = Serve::default();
        serve.network.lan = reach == Reach::Network;
        serve.network.password = PasswordFlag::from_environment();
        Self { no_open: false, serve }
    }

    pub async fn run(mut self, catalog: &Catalog) -> Result<(), Failure> {
        self.serve.network.web = true;
        if self.no_open {
            self.serve.run(catalog).await
        } else {
            self.serve.run_then(catalog, open_in_browser).await
        }
    }
}

//! A build without the feature `web`, which refuses to serve pages.

use std::io;
use std::net::SocketAddr;

use tokio::sync::oneshot;

use crate::arena::Snapshots;
use crate::cli::Failure;
use crate::cli::listen::Access;
use crate::journal::LogFolder;
use crate::registry::Catalog;
use crate::server::Gateway;
use crate::web::WebGame;

pub enum Pages {}

#[derive(Clone, Copy)]
pub struct Link(pub SocketAddr);

impl Pages {
    pub fn bind(access: &Access) -> Result<Option<Self>, Failure> {
        let why = "this build cannot serve pages; build it with playhouse's feature `web`";
        access.web_address.map(|_| Err(Failure::because(why))).transpose()
    }

    pub fn link(&self) -> Link {
        match *self {}
    }

    pub async fn serve(
        self,
        _: &Catalog,
        _: Option<LogFolder>,
        _: oneshot::Receiver<Gateway>,
    ) -> io::Result<()> {
        match self {}
    }

    pub async fn serve_results(self, _: WebGame, _: Snapshots) -> io::Result<()> {
        match self {}
    }
}

impl Link {
    pub fn announce(self) -> String {
        String::new()
    }

    pub fn open_in_browser(self) {}
}

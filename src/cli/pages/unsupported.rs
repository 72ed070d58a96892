//! A build without the feature `web`, which refuses to serve pages.

use std::io;
use std::net::SocketAddr;

use crate::arena::Snapshots;
use crate::cli::Failure;
use crate::cli::access::Access;
use crate::journal::LogFolder;
use crate::registry::Catalog;
use crate::web::WebGame;
use crate::wire::tls::Acceptor;

pub enum Pages {}

pub enum MetricsPages {}

fn unsupported() -> Failure {
    Failure::because("this build cannot serve pages; build it with playhouse's feature `web`")
}

impl Pages {
    pub fn bind(access: &Access, _: Option<Acceptor>) -> Result<Option<Self>, Failure> {
        access.web_address.map(|_| Err(unsupported())).transpose()
    }

    pub fn address(&self) -> SocketAddr {
        match *self {}
    }

    pub fn local_url(&self) -> String {
        match *self {}
    }

    pub fn invitation(&self) -> String {
        match *self {}
    }

    pub async fn serve(self, _: &Catalog, _: Option<LogFolder>, _: impl Future) -> io::Result<()> {
        match self {}
    }

    pub async fn serve_results(self, _: WebGame, _: Snapshots) -> io::Result<()> {
        match self {}
    }
}

impl MetricsPages {
    pub fn bind(_: SocketAddr) -> Result<Self, Failure> {
        Err(unsupported())
    }

    pub fn url(&self) -> String {
        match *self {}
    }

    pub async fn serve(self, _: impl Future) -> io::Result<()> {
        match self {}
    }
}

pub fn open_in_browser(_: &str) {}

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::{env, future};

use fast_qr::{ECL, QRBuilder};
use tokio::sync::oneshot;
use tokio::sync::oneshot::error::RecvError;

use crate::arena::Snapshots;
use crate::cli::access::Access;
use crate::cli::{Failure, address, listeners, output};
use crate::config::{TrustedProxies, WebOrigin};
use crate::journal::LogFolder;
use crate::model::{OutputLevel, printable};
use crate::registry::Catalog;
use crate::runtime::executor;
use crate::server::Gateway;
use crate::web::{self, WebGame, WebOptions};
use crate::wire::Listener;
use crate::wire::tls::Acceptor;

/// Pages whose address is bound.
pub struct Pages {
    listener: Listener,
    /// Where other machines reach the listener, if it is on every interface.
    on_network: Vec<SocketAddr>,
    origins: Vec<WebOrigin>,
    public_url: Option<WebOrigin>,
    proxies: TrustedProxies,
    replay_output: OutputLevel,
}

/// The bound address of a server's metrics.
pub struct MetricsPages(Listener);

impl Pages {
    /// None if no pages are wanted.
    pub fn bind(access: &Access, tls: Option<Acceptor>) -> Result<Option<Self>, Failure> {
        let Some(address) = access.web_address else { return Ok(None) };
        let listener = listeners::bind(address, access.lan, "--web-listen")?.with_tls(tls);
        Ok(Some(Self {
            on_network: address::on_network(listener.address(), access.lan),
            listener,
            origins: access.origins.iter().chain(&access.public_url).cloned().collect(),
            public_url: access.public_url.clone(),
            proxies: access.proxies.clone(),
            replay_output: access.replay_output,
        }))
    }

    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }

    /// As this machine reaches them.
    pub fn local_url(&self) -> String {
        format!("{}/", self.origin_at(address::local(self.address())))
    }

    /// The lines with their link, and a QR code for a phone if one can reach it.
    pub fn invitation(&self) -> String {
        let mut urls =
            self.on_network.iter().map(|&address| format!("{}/", self.origin_at(address)));
        let first = urls.next().unwrap_or_else(|| self.local_url());
        let mut lines = vec![format!("web on {first}")];
        let shared = if let Some(public) = &self.public_url {
            let url = format!("{}/", printable(public.as_str()));
            lines.push(format!("Others open {url}"));
            Some(url)
        } else {
            lines.extend(urls.map(|other| format!("Also at {other}")));
            let is_local =
                self.on_network.is_empty() && address::local(self.address()).ip().is_loopback();
            (!is_local).then_some(first)
        };
        if let Some(url) = shared.filter(|_| io::stderr().is_terminal()) {
            lines.extend(QRBuilder::new(url).ecl(ECL::L).build().ok().map(|code| code.to_str()));
        }
        lines.join("\n")
    }

    fn origin_at(&self, address: SocketAddr) -> String {
        format!("{}://{address}", if self.listener.is_tls() { "https" } else { "http" })
    }

    /// Serves them from when the server opens, until this is dropped. It returns only a failure.
    pub async fn serve(
        self,
        catalog: &Catalog,
        folder: Option<LogFolder>,
        opened: impl Future<Output = Result<Gateway, RecvError>>,
    ) -> io::Result<()> {
        let Ok(gateway) = opened.await else { return future::pending().await };
        let public = self.public_url.as_ref().map(|url| url.as_str().into());
        let options = WebOptions {
            games: catalog.games.iter().map(|game| catalog.web_game(game)).collect(),
            share_origin: public.or(self.on_network.first().map(|&at| self.origin_at(at))),
            proxies: self.proxies,
            origins: self.origins,
            replay_output: self.replay_output,
            folder,
        };
        web::run(self.listener, options, gateway).await
    }

    /// Serves an arena's site, until this is dropped. It returns only a failure.
    pub async fn serve_results(self, game: WebGame, snapshots: Snapshots) -> io::Result<()> {
        let ((mut on_failure, failed), Self { listener, origins, .. }) = (oneshot::channel(), self);
        // The arena's own thread waits for the disk once a second.
        std::thread::Builder::new().name("site".into()).spawn(move || {
            let serve = async {
                tokio::select! {
                    served = web::serve_results(listener, game, origins, snapshots) => served,
                    () = on_failure.closed() => Ok(()),
                }
            };
            let served = executor().and_then(|runtime| runtime.block_on(serve));
            on_failure.send(served).ok();
        })?;
        failed.await.map_err(io::Error::other)?
    }
}

impl MetricsPages {
    pub fn bind(address: SocketAddr) -> Result<Self, Failure> {
        listeners::bind(address, false, "--metrics").map(Self)
    }

    pub fn url(&self) -> String {
        format!("http://{}/", address::local(self.0.address()))
    }

    /// As [`Pages::serve`].
    pub async fn serve(
        self,
        opened: impl Future<Output = Result<Gateway, RecvError>>,
    ) -> io::Result<()> {
        let Ok(gateway) = opened.await else { return future::pending().await };
        web::serve_metrics(self.0, gateway).await
    }
}

/// Does nothing where there is no display.
pub fn open_in_browser(url: &str) {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    };
    if has_display && open::that_detached(url).is_err() {
        output::note("No browser could be started. Open the link above in one.");
    }
}

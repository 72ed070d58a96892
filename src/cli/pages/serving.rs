use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};
use std::{env, future};

use fast_qr::{ECL, QRBuilder};
use tokio::sync::oneshot;

use crate::arena::Snapshots;
use crate::cli::listen::{self, Access};
use crate::cli::{Failure, address, output};
use crate::config::WebOrigin;
use crate::journal::LogFolder;
use crate::model::OutputLevel;
use crate::registry::Catalog;
use crate::runtime::executor;
use crate::server::Gateway;
use crate::web::{self, WebGame, WebOptions};
use crate::wire::Listener;

/// Pages whose address is bound.
pub struct Pages {
    listener: Listener,
    origins: Vec<WebOrigin>,
    replay_output: OutputLevel,
}

/// The address of the pages.
#[derive(Clone, Copy)]
pub struct Link(pub SocketAddr);

impl Pages {
    /// None if no pages are wanted.
    pub fn bind(access: &Access) -> Result<Option<Self>, Failure> {
        let listener = access.web_address.map(|at| listen::bind(at, "--web-listen")).transpose()?;
        Ok(listener.map(|listener| Self {
            listener,
            origins: access.origins.clone(),
            replay_output: access.replay_output,
        }))
    }

    pub fn link(&self) -> Link {
        Link(self.listener.address())
    }

    /// Serves them from when the server opens, until this is dropped. It returns only a failure.
    pub async fn serve(
        self,
        catalog: &Catalog,
        folder: Option<LogFolder>,
        opened: oneshot::Receiver<Gateway>,
    ) -> io::Result<()> {
        let Ok(gateway) = opened.await else { return future::pending().await };
        let options = WebOptions {
            games: catalog.games.iter().map(|game| catalog.web_game(game)).collect(),
            lan_address: self.link().on_network().first().copied(),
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
            let served = executor(|| {}).and_then(|runtime| runtime.block_on(serve));
            on_failure.send(served).ok();
        })?;
        failed.await.map_err(io::Error::other)?
    }
}

impl Link {
    /// Prints it, with a QR code for a phone if one can reach it. Returns those lines.
    pub fn announce(self) -> String {
        let mut addresses = self.on_network().into_iter();
        let first = addresses.next().unwrap_or(self.local());
        let mut lines = vec![format!("web on http://{first}/")];
        lines.extend(addresses.map(|other| format!("Also at http://{other}/")));
        if !first.ip().is_loopback() && io::stderr().is_terminal() {
            let code = QRBuilder::new(format!("http://{first}/")).ecl(ECL::L).build();
            lines.extend(code.ok().map(|code| code.to_str()));
        }
        let lines = lines.join("\n");
        output::note(&lines);
        lines
    }

    /// Does nothing where there is no display.
    pub fn open_in_browser(self) {
        let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display = if cfg!(any(windows, target_os = "macos")) {
            !is_set("SSH_CONNECTION")
        } else {
            is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
        };
        if has_display && open::that_detached(format!("http://{}/", self.local())).is_err() {
            output::note("No browser could be started. Open the link above in one.");
        }
    }

    /// As this machine reaches it.
    fn local(self) -> SocketAddr {
        let Self(bound) = self;
        if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
    }

    /// As other machines reach it, if it is on every interface.
    fn on_network(self) -> Vec<SocketAddr> {
        let Self(bound) = self;
        let ips = if bound.ip().is_unspecified() { address::of_this_machine() } else { Vec::new() };
        ips.into_iter().map(|ip| (ip, bound.port()).into()).collect()
    }
}

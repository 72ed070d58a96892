//! HTTP: the pages, their files, replays, and the upgrade to a WebSocket.

mod connection;
mod forwarded;
mod metrics;
mod origin;
mod plain;
mod replays;
mod response;
mod results;
mod routes;
mod site;
mod unsent;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use futures_util::FutureExt;
use hyper::{Request, StatusCode};
pub use metrics::serve_metrics;
use response::error;
pub use results::serve_results;
use site::Site;
use tokio::net::TcpStream;

use super::WebGame;
use crate::config::{TrustedProxies, WebOrigin};
use crate::journal::LogFolder;
use crate::model::OutputLevel;
use crate::server::{Gateway, Opened, SocketPermit};
use crate::wire::tls::Acceptor;
use crate::wire::{Connection, Listener};

pub struct WebOptions {
    /// At least those that the server has.
    pub games: Vec<WebGame>,
    pub origins: Vec<WebOrigin>,
    /// Where the journals of finished matches are.
    pub folder: Option<LogFolder>,
    /// How much of what the host's own agents wrote is shown in their replays.
    pub replay_output: OutputLevel,
    /// The origin to put in a link, if others cannot use that of the page.
    pub share_origin: Option<String>,
    pub proxies: TrustedProxies,
}

/// Serves browsers on the calling thread, until it is dropped. Their WebSockets go to `gateway`.
pub async fn run(listener: Listener, options: WebOptions, gateway: Gateway) -> io::Result<()> {
    let site = Rc::new(Site::new(options, listener.address(), gateway));
    let incoming = listener.open()?;
    let tls = incoming.tls().cloned();
    let on_socket =
        |socket, permit| serve(socket, tls.clone(), permit, Rc::clone(&site)).boxed_local();
    match site.gateway.state().sockets().serve(incoming, &site.proxies, &on_socket).await {}
}

async fn serve(socket: TcpStream, tls: Option<Acceptor>, permit: SocketPermit, site: Rc<Site>) {
    let server = site.gateway.state();
    let socket = match server.handshakes.open(socket, tls.as_ref(), permit.address).await {
        Some(Opened::Ready(socket)) => socket,
        Some(Opened::NotEncrypted(socket)) => {
            let why = "This host takes only HTTPS. Start its address with https://.";
            let refuse = async |_| error(StatusCode::BAD_REQUEST, why);
            connection::serve(socket, &server.link_limits, None, refuse).await;
            return;
        }
        None => return,
    };
    let permit = RefCell::new(permit);
    let respond = async |request: Request<_>| {
        // A proxy may send several clients' requests on one connection.
        let client = |proxy| forwarded::client_address(proxy, request.headers(), &site.proxies);
        if let Err(why) = permit.borrow_mut().forward(client) {
            return error(StatusCode::TOO_MANY_REQUESTS, format!("Try again later: {why}."));
        }
        let address = permit.borrow().address;
        routes::respond(&site, address, request).await
    };
    let served = connection::serve(socket, &server.link_limits, Some(&site.origins), respond).await;
    if let Some((socket, unread)) = served {
        site.gateway.start_session(Connection::websocket(socket, unread), permit.into_inner());
    }
}

//! HTTP: the pages, their files, replays, and the upgrade to a WebSocket.

mod connection;
mod origin;
mod replays;
mod response;
mod results;
mod routes;
mod site;
mod unsent;

use std::io;
use std::net::SocketAddr;
use std::rc::Rc;

pub use results::serve_results;
use site::Site;
use tokio::task::JoinSet;

use super::WebGame;
use crate::config::WebOrigin;
use crate::journal::LogFolder;
use crate::model::OutputLevel;
use crate::server::{Gateway, SocketPermit};
use crate::wire::{Connection, Listener, Socket};

pub struct WebOptions {
    /// At least those that the server has.
    pub games: Vec<WebGame>,
    pub origins: Vec<WebOrigin>,
    /// Where the journals of finished matches are.
    pub folder: Option<LogFolder>,
    /// How much of what the host's own agents wrote is shown in their replays.
    pub replay_output: OutputLevel,
    /// The address to put in a link, if the listener is on every interface.
    pub lan_address: Option<SocketAddr>,
}

/// Serves browsers on the calling thread, until it is dropped. Their WebSockets go to `gateway`.
pub async fn run(listener: Listener, options: WebOptions, gateway: Gateway) -> io::Result<()> {
    let site = Rc::new(Site::new(options, listener.address(), gateway));
    let (incoming, mut connections) = (listener.open()?, JoinSet::new());
    loop {
        let (socket, permit) = site.gateway.accept(&incoming).await;
        while connections.try_join_next().is_some() {}
        connections.spawn_local(serve(socket, permit, Rc::clone(&site)));
    }
}

async fn serve(socket: Socket, permit: SocketPermit, site: Rc<Site>) {
    let respond = async |request| routes::respond(&site, permit.address, request).await;
    let limits = &site.gateway.state().link_limits;
    if let Some((socket, unread)) = connection::serve(socket, limits, &site.origins, respond).await
    {
        site.gateway.start_session(Connection::websocket(socket, unread), permit);
    }
}

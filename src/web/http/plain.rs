use std::io;
use std::net::IpAddr;
use std::rc::Rc;

use futures_util::FutureExt;
use hyper::Request;
use hyper::body::Incoming;
use tokio::net::TcpStream;

use super::connection;
use super::origin::OriginCheck;
use super::response::Response;
use crate::config::TrustedProxies;
use crate::server::{SocketLimit, SocketPermit};
use crate::wire::{LinkLimits, Listener, Socket};

/// Serves a site that has no TLS, proxies or WebSocket on the calling thread, until it is dropped.
pub async fn serve(
    listener: Listener,
    sockets: SocketLimit,
    origins: Option<OriginCheck>,
    respond: impl AsyncFn(IpAddr, Request<Incoming>) -> Response + 'static,
) -> io::Result<()> {
    let site = Rc::new((origins, respond));
    let on_socket = |socket: TcpStream, permit: SocketPermit| {
        let site = Rc::clone(&site);
        let serve = async move {
            let (origins, respond) = &*site;
            let respond = async |request| respond(permit.address, request).await;
            let (socket, limits) = (Socket::Left(socket), LinkLimits::default());
            connection::serve(socket, &limits, origins.as_ref(), respond).await;
            drop(permit);
        };
        serve.boxed_local()
    };
    match sockets.serve(listener.open()?, &TrustedProxies::default(), &on_socket).await {}
}

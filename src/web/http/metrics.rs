//! `/metrics` and `/healthz`, on an address of their own.

use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use hyper::StatusCode;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::connection;
use super::response::{self, Response, TEXT, error};
use crate::config::TrustedProxies;
use crate::players::Pool;
use crate::server::{Gateway, SocketLimit, check_health, metrics_text};
use crate::wire::{LinkLimits, Listener, Socket};

/// They are apart from the server's limits, so that a full server can still be watched.
const MAX_SOCKETS: usize = 16;
const DISK_TIMEOUT: Duration = Duration::from_secs(5);
const PROMETHEUS: &str = "text/plain; version=0.0.4; charset=utf-8";

/// Serves on the calling thread, until it is dropped.
pub async fn serve_metrics(listener: Listener, gateway: Gateway) -> io::Result<()> {
    let (sockets, prober) =
        (SocketLimit::new(MAX_SOCKETS, MAX_SOCKETS), Pool::new(NonZeroUsize::MIN)?);
    let (mut incoming, mut connections) = (listener.open()?, JoinSet::new());
    loop {
        let (socket, permit) = sockets.accept(&mut incoming, &TrustedProxies::default()).await;
        while connections.try_join_next().is_some() {}
        let (gateway, prober) = (gateway.clone(), prober.clone());
        connections.spawn_local(async move {
            let respond = async |request: hyper::Request<_>| match request.uri().path() {
                "/" => response::ok(TEXT, "/metrics\n/healthz\n"),
                "/metrics" => metrics(&gateway),
                "/healthz" => health(gateway.clone(), &prober).await,
                _ => error(StatusCode::NOT_FOUND, "This address has /metrics and /healthz."),
            };
            // A monitor may know this host by any name, so no origin is checked.
            connection::serve(Socket::Left(socket), &LinkLimits::default(), None, respond).await;
            drop(permit);
        });
    }
}

fn metrics(gateway: &Gateway) -> Response {
    match metrics_text(gateway.state()) {
        Ok(text) => response::ok(PROMETHEUS, text),
        Err(why) => error(StatusCode::INTERNAL_SERVER_ERROR, why),
    }
}

async fn health(gateway: Gateway, prober: &Pool) -> Response {
    match timeout(DISK_TIMEOUT, prober.compute(move || check_health(gateway.state()))).await {
        Ok(Some(Ok(()))) => response::ok(TEXT, "ok\n"),
        Ok(Some(Err(why))) => error(StatusCode::SERVICE_UNAVAILABLE, why),
        _ => error(StatusCode::SERVICE_UNAVAILABLE, "the log folder's disk does not answer"),
    }
}

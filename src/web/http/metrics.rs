//! `/metrics` and `/healthz`, on an address of their own.

use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use tokio::time::timeout;

use super::plain;
use super::response::{self, Response, TEXT, error};
use crate::players::Pool;
use crate::server::{Gateway, SocketLimit, check_health, metrics_text};
use crate::wire::Listener;

/// They are apart from the server's limits, so that a full server can still be watched.
const MAX_SOCKETS: usize = 16;
const DISK_TIMEOUT: Duration = Duration::from_secs(5);
const PROMETHEUS: &str = "text/plain; version=0.0.4; charset=utf-8";

/// Serves on the calling thread, until it is dropped.
pub async fn serve_metrics(listener: Listener, gateway: Gateway) -> io::Result<()> {
    let pool = Pool::new(NonZeroUsize::MIN)?;
    let respond = async move |_, request: Request<Incoming>| match request.uri().path() {
        "/" => response::ok(TEXT, "/metrics\n/healthz\n"),
        "/metrics" => metrics(&gateway),
        "/healthz" => health(gateway.clone(), &pool).await,
        _ => error(StatusCode::NOT_FOUND, "This address has /metrics and /healthz."),
    };
    // A monitor may know this host by any name, so no origin is checked.
    plain::serve(listener, SocketLimit::new(MAX_SOCKETS, MAX_SOCKETS), None, respond).await
}

fn metrics(gateway: &Gateway) -> Response {
    match metrics_text(gateway.state()) {
        Ok(text) => response::ok(PROMETHEUS, text),
        Err(why) => error(StatusCode::INTERNAL_SERVER_ERROR, why),
    }
}

async fn health(gateway: Gateway, pool: &Pool) -> Response {
    match timeout(DISK_TIMEOUT, pool.compute(move || check_health(gateway.state()))).await {
        Ok(Some(Ok(()))) => response::ok(TEXT, "ok\n"),
        Ok(Some(Err(why))) => error(StatusCode::SERVICE_UNAVAILABLE, why),
        _ => error(StatusCode::SERVICE_UNAVAILABLE, "the log folder's disk does not answer"),
    }
}

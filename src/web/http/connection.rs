//! One HTTP connection, within the same limits as a link.

use std::cell::Cell;
use std::convert::Infallible;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use hyper::body::Incoming;
use hyper::header::{ALLOW, CONNECTION, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, timeout};

use super::origin::OriginCheck;
use super::response::{Response, error};
use crate::wire::{LinkLimits, Socket};

/// For a request's line and headers. No request has a body.
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_REQUESTS: u32 = 300;

/// A request must come within the time for `hello`. The connection takes requests for about as long
/// again, and then has the time of a silent link to read its last answer.
///
/// If it is upgraded, this gives the socket and the bytes that were read past the request.
pub async fn serve(
    socket: Socket,
    limits: &LinkLimits,
    origins: Option<&OriginCheck>,
    respond: impl AsyncFn(Request<Incoming>) -> Response,
) -> Option<(Socket, Vec<u8>)> {
    serve_boxed(socket, limits, origins, &|request| respond(request).boxed_local()).await
}

/// Not generic, so that hyper's connection is compiled once and not once for each site.
async fn serve_boxed<'a>(
    socket: Socket,
    limits: &LinkLimits,
    origins: Option<&OriginCheck>,
    respond: &dyn Fn(Request<Incoming>) -> LocalBoxFuture<'a, Response>,
) -> Option<(Socket, Vec<u8>)> {
    let LinkLimits { hello_timeout, idle_timeout, .. } = *limits;
    let (opened, requests, is_upgraded) = (Instant::now(), Cell::new(0), Cell::new(false));
    let answer = async |request| {
        let mut response = match refusal(origins, &request) {
            Some(refusal) => refusal,
            None => respond(request).await,
        };
        requests.set(requests.get() + 1);
        let status = response.status();
        let is_last = requests.get() >= MAX_REQUESTS
            || opened.elapsed() > hello_timeout
            || (status.is_client_error() && status != StatusCode::NOT_FOUND);
        if status == StatusCode::SWITCHING_PROTOCOLS {
            is_upgraded.set(true);
        } else if is_last {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        Ok::<_, Infallible>(response)
    };
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(hello_timeout)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(socket), service_fn(|request| Box::pin(answer(request))))
        .without_shutdown();
    let parts = timeout(2 * hello_timeout + idle_timeout, served).await.ok()?.ok()?;
    let mut socket = parts.io.into_inner();
    if is_upgraded.get() {
        return Some((socket, parts.read_buf.to_vec()));
    }
    // A TLS client takes an end without this for a connection that was cut.
    timeout(hello_timeout, socket.shutdown()).await.ok();
    None
}

fn refusal(origins: Option<&OriginCheck>, request: &Request<Incoming>) -> Option<Response> {
    if let Some(Err(why)) = origins.map(|it| it.check(request.headers())) {
        return Some(error(StatusCode::FORBIDDEN, why));
    }
    if [Method::GET, Method::HEAD].contains(request.method()) {
        return None;
    }
    let mut response = error(StatusCode::METHOD_NOT_ALLOWED, "This host takes only GET and HEAD.");
    response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
    Some(response)
}

//! One HTTP connection, within the same limits as a link.

use std::cell::Cell;
use std::convert::Infallible;
use std::rc::Rc;

use hyper::StatusCode;
use hyper::header::{CONNECTION, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{Instant, timeout};

use super::routes;
use super::site::Site;
use crate::server::SocketPermit;
use crate::wire::{Connection, LinkLimits, Socket};

/// For a request's line and headers. No request has a body.
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_REQUESTS: u32 = 300;

/// A request must come within the time for `hello`. The connection takes requests for about as long
/// again, and then has the time of a silent link to read its last answer.
pub async fn serve(socket: Socket, permit: SocketPermit, site: Rc<Site>) {
    let LinkLimits { hello_timeout, idle_timeout, .. } = site.gateway.state().link_limits;
    let (opened, requests, is_upgraded) = (Instant::now(), Cell::new(0), Cell::new(false));
    let answer = async |request| {
        let mut response = routes::respond(&site, permit.address, request).await;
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
    let Ok(Ok(parts)) = timeout(2 * hello_timeout + idle_timeout, served).await else { return };
    let (socket, unread) = (parts.io.into_inner(), parts.read_buf.to_vec());
    if is_upgraded.get() {
        site.gateway.start_session(Connection::websocket(socket, unread), permit);
    }
}

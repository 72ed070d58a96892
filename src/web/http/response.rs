use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderValue, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};

pub type Response = hyper::Response<Full<Bytes>>;

pub const HTML: &str = "text/html;charset=utf-8";
pub const JSON: &str = "application/json";
pub const SVG: &str = "image/svg+xml";

/// It is not cached, runs nothing, and is never framed. A link in it does not give away its address.
pub fn ok(media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    let headers = [
        (CONTENT_TYPE, media_type),
        (CACHE_CONTROL, "no-store"),
        (CONTENT_SECURITY_POLICY, "default-src 'none'"),
        (REFERRER_POLICY, "same-origin"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (X_FRAME_OPTIONS, "DENY"),
    ];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

pub fn error(status: StatusCode, reason: impl ToString) -> Response {
    let mut response = ok("text/plain;charset=utf-8", reason.to_string() + "\n");
    *response.status_mut() = status;
    response
}

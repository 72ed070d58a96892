use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE,
    HeaderValue, REFERRER_POLICY, VARY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use hyper::{HeaderMap, StatusCode};

pub type Response = hyper::Response<Full<Bytes>>;

pub const HTML: &str = "text/html;charset=utf-8";
pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain;charset=utf-8";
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

/// For a body whose URL changes with it.
pub fn set_immutable(response: &mut Response) {
    let for_ever = HeaderValue::from_static("max-age=31536000, immutable");
    response.headers_mut().insert(CACHE_CONTROL, for_ever);
}

/// How a body is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    Gzip,
}

impl Encoding {
    pub fn accepted_by(headers: &HeaderMap) -> Self {
        let accepted = headers.get(ACCEPT_ENCODING).and_then(|it| it.to_str().ok()).unwrap_or("");
        if accepted.split(',').any(|it| it.trim() == "gzip") { Self::Gzip } else { Self::Plain }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        if self == Self::Plain {
            return text.into();
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder
            .write_all(text.as_bytes())
            .and_then(|()| encoder.finish())
            .expect("it writes to memory")
    }

    /// As [`ok`], for a body in this encoding.
    pub fn ok(self, media_type: &'static str, encoded: Bytes) -> Response {
        let mut response = ok(media_type, encoded);
        let headers = response.headers_mut();
        headers.insert(VARY, ACCEPT_ENCODING.into());
        if self == Self::Gzip {
            headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        response
    }
}

pub fn error(status: StatusCode, reason: impl ToString) -> Response {
    let mut response = ok(TEXT, reason.to_string() + "\n");
    *response.status_mut() = status;
    response
}

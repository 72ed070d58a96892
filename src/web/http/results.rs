//! An arena's site while it runs.

use std::cell::RefCell;
use std::io;
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue};
use hyper::{Request, StatusCode};

use super::origin::OriginCheck;
use super::plain;
use super::response::{self, Encoding, HTML, Response, TEXT, error};
use super::unsent::{MAX_BYTES_PER_ADDRESS, Unsent};
use crate::arena::{Snapshot, Snapshots};
use crate::config::WebOrigin;
use crate::players::Pool;
use crate::server::SocketLimit;
use crate::web::WebGame;
use crate::web::assets::media_type;
use crate::web::replay::ReplayError;
use crate::web::results::{
    PageError, Pages, Route, Selection, SharedFiles, render_page, waiting_page,
};
use crate::wire::Listener;

const MAX_SOCKETS: usize = 512;
/// A whole class may be behind one address.
const MAX_SOCKETS_PER_ADDRESS: usize = 384;
/// What a page asks for, to learn whether it is out of date.
const REVISION: Route<'_> = Route::File("revision");

struct LiveSite {
    snapshots: Snapshots,
    files: Arc<SharedFiles>,
    /// Those of the latest snapshot that was asked for. The pool makes them.
    pages: RefCell<(String, Arc<OnceLock<Pages>>)>,
    /// One thread, so that readers take at most one core from the matches.
    pool: Pool,
    unsent: Unsent,
}

/// Serves the latest of `snapshots` on the calling thread, until it is dropped.
pub async fn serve_results(
    listener: Listener,
    game: WebGame,
    origins: Vec<WebOrigin>,
    snapshots: Snapshots,
) -> io::Result<()> {
    let site = LiveSite {
        snapshots,
        files: SharedFiles::new(game).into(),
        pages: RefCell::default(),
        pool: Pool::new(NonZeroUsize::MIN)?,
        unsent: Unsent::default(),
    };
    let sockets = SocketLimit::new(MAX_SOCKETS, MAX_SOCKETS_PER_ADDRESS);
    let respond = async move |address, request| site.respond(address, request).await;
    plain::serve(listener, sockets, Some(OriginCheck::new(origins)), respond).await
}

impl LiveSite {
    async fn respond(&self, address: IpAddr, request: Request<Incoming>) -> Response {
        let encoding = Encoding::accepted_by(request.headers());
        let path = request.uri().path().trim_start_matches('/').to_owned();
        let query = request.uri().query().unwrap_or_default();
        let snapshot = self.snapshots.borrow().clone();
        let (files, route) = (Arc::clone(&self.files), Route::parse(&path));
        match (route, snapshot) {
            (None, _) => not_found(),
            (Some(REVISION), snapshot) => {
                response::ok(TEXT, snapshot.map(|it| it.revision.clone()).unwrap_or_default())
            }
            (Some(Route::File(name)), _) => {
                let (media_type, name) = (media_type(name), name.to_owned());
                let text = move || Ok(files.get(&name).ok_or(PageError::NotFound)?.into());
                let mut response = self.send(address, encoding, media_type, text).await;
                if response.status().is_success() && query == self.files.version {
                    response::set_immutable(&mut response);
                }
                response
            }
            (Some(route), None) => with_own_policy(response::ok(HTML, waiting_page(&files, route))),
            (Some(_), Some(snapshot)) => {
                let (pages, selection) = (self.pages_of(&snapshot), Selection::parse(query));
                let page = move || {
                    let route = Route::parse(&path).ok_or(PageError::NotFound)?;
                    let pages = pages.get_or_init(|| Pages::new(snapshot, files));
                    render_page(pages, route, selection, MAX_BYTES_PER_ADDRESS)
                };
                with_own_policy(self.send(address, encoding, HTML, page).await)
            }
        }
    }

    fn pages_of(&self, snapshot: &Snapshot) -> Arc<OnceLock<Pages>> {
        let (revision, pages) = &mut *self.pages.borrow_mut();
        if *revision != snapshot.revision {
            (*revision, *pages) = (snapshot.revision.clone(), Arc::default());
        }
        Arc::clone(pages)
    }

    async fn send(
        &self,
        address: IpAddr,
        encoding: Encoding,
        media_type: &'static str,
        make: impl FnOnce() -> Result<String, PageError> + Send + 'static,
    ) -> Response {
        let unsent = self.unsent.clone();
        let encode = move || make().map(|text| unsent.reserve(encoding.encode(&text), address));
        match self.pool.for_client(Some(address), None).compute(encode).await {
            Some(Ok(Some(body))) => encoding.ok(media_type, Bytes::from_owner(body)),
            Some(Ok(None)) => error(
                StatusCode::SERVICE_UNAVAILABLE,
                "The arena is sending too many pages. Try again in a minute.",
            ),
            Some(Err(PageError::NotFound)) => not_found(),
            Some(Err(PageError::Replay(ReplayError::TooLong(_)))) => error(
                StatusCode::PAYLOAD_TOO_LARGE,
                "This match is too long to replay here. The organiser has its journal.",
            ),
            failed => {
                // The cause names the organiser's files, so only the log is told.
                tracing::warn!(error = ?failed.and_then(Result::err), "cannot make a page");
                error(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "The arena cannot read this match's journal.",
                )
            }
        }
    }
}

fn not_found() -> Response {
    error(StatusCode::NOT_FOUND, "There is no such page. The standings are at /.")
}

/// Each page states its policy itself, since it must hold in a file too.
fn with_own_policy(mut response: Response) -> Response {
    let no_frames = HeaderValue::from_static("frame-ancestors 'none'");
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, no_frames);
    response
}

//! Serving the pages beside a host, and printing their link.

#[cfg(feature = "web")]
mod serving;
#[cfg(not(feature = "web"))]
mod unsupported;

use std::io;

#[cfg(feature = "web")]
pub use serving::{MetricsPages, Pages, open_in_browser};
#[cfg(not(feature = "web"))]
pub use unsupported::{MetricsPages, Pages, open_in_browser};

/// Runs `host` to its end, with the pages beside it if there are any.
pub async fn beside<T>(
    host: impl Future<Output = T>,
    pages: Option<impl Future<Output = io::Result<()>>>,
) -> io::Result<T> {
    let Some(pages) = pages else { return Ok(host.await) };
    tokio::select! {
        done = host => Ok(done),
        Err(error) = pages => Err(error),
    }
}

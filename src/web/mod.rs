//! The browser's front end. The pages are the ES modules in `assets/` and in each game's `web/`.
//! [`run`] serves them with their WebSocket, and [`saved_replay`] puts a replay in one file.
//! An arena's site is served by `serve_results`, and written by [`SiteFolder`].

mod assets;
mod game;
#[cfg(feature = "web")]
mod http;
mod page;
mod replay;
mod results;

pub use assets::Assets;
pub(crate) use assets::assets;
pub use game::WebGame;
#[cfg(feature = "web")]
pub use http::{WebOptions, run, serve_metrics, serve_results};
pub use replay::saved_replay;
pub use results::{SiteError, SiteFolder};

/// Where a host serves its pages by default.
pub const DEFAULT_PORT: u16 = 7879;

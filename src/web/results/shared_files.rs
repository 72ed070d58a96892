//! The style sheets, the scripts and the icon.

use sha2::{Digest, Sha256};

use super::route::Route;
use crate::arena::report::html::TABLE_STYLE;
use crate::web::WebGame;
use crate::web::page::Imports;
use crate::web::replay::VIEWER;

pub struct SharedFiles {
    pub(super) game: WebGame,
    /// Each one's name and text.
    pub(super) all: [(&'static str, String); 5],
    /// Of a replay's page.
    pub(super) replay_policy: String,
    /// A hash of them all. It is in their URLs, so that a browser may keep them for ever.
    pub version: String,
}

impl SharedFiles {
    /// On the disk a page can load a plain script, but no module. So one script holds the viewer.
    pub fn new(game: WebGame) -> Self {
        let imports = Imports::embedded(&game, "'self' file: data:");
        let all = [
            ("base.css", include_str!("../assets/base.css").into()),
            ("style.css", [TABLE_STYLE, include_str!("style.css")].concat()),
            ("icon.svg", include_str!("../assets/icon.svg").into()),
            ("live.js", include_str!("../assets/results/live.js").into()),
            ("viewer.js", imports.loader(VIEWER)),
        ];
        let hash = all.iter().fold(Sha256::new(), |hash, (_, text)| hash.chain_update(text));
        let version = hex::encode(&hash.finalize()[..6]);
        Self { game, all, replay_policy: imports.policy, version }
    }

    #[cfg(feature = "web")]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all.iter().find(|(own, _)| *own == name).map(|(_, text)| text.as_str())
    }

    pub(super) fn link(&self, from: Route<'_>, name: &str) -> String {
        format!("{}?{}", from.link_to(Route::File(name)), self.version)
    }
}

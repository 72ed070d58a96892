//! What the pages of one snapshot are made from.

use std::collections::HashSet;
use std::sync::Arc;

use super::agents::{Agent, Agents};
use super::route::Route;
use super::shared_files::SharedFiles;
use crate::arena::Snapshot;
use crate::arena::report::html::{HeatMap, Row};

pub struct Pages {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) files: Arc<SharedFiles>,
    pub(super) agents: Agents,
    pub(super) hosting: Hosting,
}

pub(super) enum Hosting {
    /// Pages update themselves, take a query, and lead to every journal.
    Live,
    /// Only these matches have a page.
    Files { replays: HashSet<u64>, per_agent: usize },
}

impl Pages {
    pub fn new(snapshot: Arc<Snapshot>, files: Arc<SharedFiles>) -> Self {
        Self { agents: Agents::new(&snapshot), snapshot, files, hosting: Hosting::Live }
    }

    /// All but the replays.
    pub(super) fn routes(&self) -> impl Iterator<Item = Route<'_>> {
        let rows = self.rows(Route::Standings);
        let maps = HeatMap::new(&rows, self.snapshot.public_summary().ledger).pages().count();
        let agents = self.agents.all.iter().map(|agent| Route::Agent(&agent.slug));
        agents.chain((1..=maps.max(1)).map(Route::HeadToHead)).chain([Route::Standings])
    }

    /// The standings, with links for the page at `from`.
    pub(super) fn rows(&self, from: Route<'_>) -> Vec<Row> {
        let link = |index: usize| Some(link_to(from, self.agents.of(self.snapshot.entries[index])));
        Row::all(&self.snapshot.public_summary(), link)
    }

    pub(super) fn is_live(&self) -> bool {
        matches!(self.hosting, Hosting::Live)
    }

    pub(super) fn replay_link(&self, from: Route<'_>, number: u64) -> Option<String> {
        let exists = match &self.hosting {
            Hosting::Live => self.snapshot.folder.is_some(),
            Hosting::Files { replays, .. } => replays.contains(&number),
        };
        exists.then(|| from.link_to(Route::Match(number)))
    }
}

pub(super) fn link_to(from: Route<'_>, agent: &Agent) -> String {
    from.link_to(Route::Agent(&agent.slug))
}

//! The pages of one snapshot.

use std::collections::HashSet;
use std::sync::Arc;

use super::agents::{Agent, Agents};
use super::match_list::{self, Selection};
use super::route::Route;
use super::shared_files::SharedFiles;
use super::{agent_page, layout, map_page, standings_page};
use crate::arena::Snapshot;
use crate::arena::report::html::{HeatMap, Row};
use crate::journal::ParsedJournal;
use crate::web::replay::{self, ReplayError};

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

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("There is no such page.")]
    NotFound,
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl Pages {
    pub fn new(snapshot: Arc<Snapshot>, files: Arc<SharedFiles>) -> Self {
        Self { agents: Agents::new(&snapshot), snapshot, files, hosting: Hosting::Live }
    }

    /// A replay may have up to `max_bytes`.
    pub fn render(
        &self,
        route: Route<'_>,
        selection: Selection,
        max_bytes: usize,
    ) -> Result<String, PageError> {
        let (title, body) = match route {
            Route::Standings => ("Standings".into(), standings_page::render(self)),
            Route::HeadToHead(page) => {
                ("Head to head".into(), map_page::render(self, page).ok_or(PageError::NotFound)?)
            }
            Route::Agent(slug) => {
                let agent = self.agents.all.iter().find(|agent| agent.slug == slug);
                let agent = agent.ok_or(PageError::NotFound)?;
                (agent.name.to_string(), agent_page::render(self, agent, selection))
            }
            Route::Match(number) if self.agents.has_match(number) => {
                return self.replay(number, max_bytes);
            }
            Route::Match(_) | Route::File(_) => return Err(PageError::NotFound),
        };
        Ok(layout::page(self, route, &title, body))
    }

    pub(super) fn replay(&self, number: u64, max_bytes: usize) -> Result<String, PageError> {
        let path = self.snapshot.journal(number).ok_or(PageError::NotFound)?;
        let mut journal = ParsedJournal::read(&path).map_err(ReplayError::from)?;
        let redaction = &self.snapshot.redaction;
        redaction.journal(&mut journal);
        let json = replay::to_json(&self.files.game, &journal, redaction.level, max_bytes)?;
        Ok(layout::replay_page(&self.files, number, &json))
    }

    /// All but the replays.
    pub(super) fn routes(&self) -> impl Iterator<Item = Route<'_>> {
        let rows = self.rows(Route::Standings);
        let maps = HeatMap::new(&rows, self.snapshot.public_summary().ledger).pages().count();
        let agents = self.agents.all.iter().map(|agent| Route::Agent(&agent.slug));
        agents.chain((1..=maps.max(1)).map(Route::HeadToHead)).chain([Route::Standings])
    }

    /// The matches that the site's files hold, with so many for each agent.
    pub(super) fn sample(&self, per_agent: usize) -> HashSet<u64> {
        let of_entry = |&entry| match_list::sample(self, entry, per_agent);
        self.snapshot.entries.iter().flat_map(of_entry).collect()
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

//! From a route to its page.

use super::match_list::Selection;
use super::pages::Pages;
use super::route::Route;
use super::{agent_page, layout, map_page, standings_page};
use crate::journal::ParsedJournal;
use crate::web::replay::{self, ReplayError};

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("There is no such page.")]
    NotFound,
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// A replay may have up to `max_bytes`.
pub fn render_page(
    pages: &Pages,
    route: Route<'_>,
    selection: Selection,
    max_bytes: usize,
) -> Result<String, PageError> {
    let (title, body) = match route {
        Route::Standings => ("Standings".into(), standings_page::render(pages)),
        Route::HeadToHead(page) => {
            ("Head to head".into(), map_page::render(pages, page).ok_or(PageError::NotFound)?)
        }
        Route::Agent(slug) => {
            let agent = pages.agents.all.iter().find(|agent| agent.slug == slug);
            let agent = agent.ok_or(PageError::NotFound)?;
            (agent.name.to_string(), agent_page::render(pages, agent, selection))
        }
        Route::Match(number) if pages.agents.has_match(number) => {
            return render_replay(pages, number, max_bytes);
        }
        Route::Match(_) | Route::File(_) => return Err(PageError::NotFound),
    };
    Ok(layout::page(pages, route, &title, body))
}

pub fn render_replay(pages: &Pages, number: u64, max_bytes: usize) -> Result<String, PageError> {
    let path = pages.snapshot.journal(number).ok_or(PageError::NotFound)?;
    let mut journal = ParsedJournal::read(&path).map_err(ReplayError::from)?;
    let redaction = &pages.snapshot.redaction;
    redaction.journal(&mut journal);
    let json = replay::to_json(&pages.files.game, &journal, redaction.level, max_bytes)?;
    Ok(layout::replay_page(&pages.files, number, &json))
}

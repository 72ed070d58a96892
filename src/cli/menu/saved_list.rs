//! The lists of saved matches.

use std::io;
use std::path::PathBuf;

use itertools::Itertools;

use super::Choice;
use crate::cli::questions::age;
use crate::cli::record_text;
use crate::engine::saved_matches::{self, SavedMatch};
use crate::journal::{JournalSummary, LogFolder, PlayedMatch};
use crate::registry::Catalog;
use crate::tui::screen::{Chooser, Item};
use crate::tui::terminal::Pager;

/// Older ones are reached by naming their files.
const MAX_LISTED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SavedGames {
    /// To resume.
    Unfinished,
    /// To replay.
    All,
}

impl SavedGames {
    /// None if the person goes back.
    pub async fn browse(self, catalog: &Catalog, pager: &mut Pager) -> io::Result<Option<Choice>> {
        let (title, choice): (_, fn(_) -> _) = match self {
            Self::Unfinished => ("Continue", Choice::Resume),
            Self::All => ("Replays", Choice::Replay),
        };
        let folders = LogFolder::defaults();
        let is_wanted = |summary: &JournalSummary| self == Self::All || !summary.is_finished;
        let saved = saved_matches::list(&folders, catalog.games.names(), is_wanted).flatten();
        let items: Vec<_> = saved.map(|saved| item(catalog, saved)).take(MAX_LISTED).collect();
        let lead = if items.is_empty() {
            "There are no saved matches yet."
        } else {
            "The newest come first."
        };
        let chosen = pager.run(&mut Chooser::new(title, lead, items)).await?;
        Ok(chosen.map(choice))
    }
}

fn item(catalog: &Catalog, SavedMatch { path, summary, setup }: SavedMatch) -> Item<PathBuf> {
    let game = catalog.games.get(&summary.header.game).ok().filter(|_| summary.is_finished);
    let result = game.and_then(|game| record_text::summary(game, &PlayedMatch::read(&path).ok()?));
    if let Some(result) = result {
        let label = format!("{:12} {result}", summary.header.game);
        return Item::new(&label, &format!(" {}", age(&path)), path);
    }
    let names = setup.names();
    let players = names.seats().map(|seat| names.of(seat)).join(", ");
    let state = if summary.is_finished { "finished" } else { "saved" };
    let label = format!("{:12} {players}", summary.header.game);
    Item::new(&label, &format!("  {state} {}", age(&path)), path)
}

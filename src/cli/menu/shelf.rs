//! The lists of saved matches.

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;

use clap::Parser;
use itertools::Itertools;

use super::Errand;
use crate::cli::saved;
use crate::engine::Catalog;
use crate::journal::{LogFolder, ParsedJournal};
use crate::tui::screen::{Chooser, Item};
use crate::tui::window::Pager;

/// Each is read whole. Older ones are reached by naming their files.
const MOST_LISTED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SavedGames {
    /// To go on with.
    Unfinished,
    /// To see again.
    All,
}

impl SavedGames {
    /// None if the person goes back.
    pub async fn browse(self, catalog: &Catalog, pager: &mut Pager) -> io::Result<Option<Errand>> {
        let (title, command) = match self {
            Self::Unfinished => ("Continue", "resume"),
            Self::All => ("Replays", "replay"),
        };
        let folders = LogFolder::defaults();
        let journals = saved::played(&folders, catalog.names()).flatten();
        let wanted = journals.filter(|(_, summary)| self == Self::All || !summary.is_finished);
        let items: Vec<_> = wanted.filter_map(|(path, _)| item(path)).take(MOST_LISTED).collect();
        let lead =
            if items.is_empty() { "No such match is saved yet." } else { "The newest come first." };
        let chosen = pager.run(&mut Chooser::new(title, lead, items)).await?;
        let errand =
            |path: PathBuf| Errand::try_parse_from([OsStr::new(command), path.as_os_str()]);
        Ok(chosen.and_then(|path| errand(path).ok()))
    }
}

fn item(path: PathBuf) -> Option<Item<PathBuf>> {
    let journal = ParsedJournal::read(&path).ok()?;
    let names = journal.names().ok()?;
    let players = names.seats().map(|seat| names.of(seat)).join(", ");
    let state = if journal.is_finished() { "over" } else { "saved" };
    let label = format!("{:12} {players}", journal.header.game);
    Some(Item::new(&label, &format!("  {state} {}", saved::age(&path)), path))
}

//! The lists of saved matches.

use std::io;
use std::path::PathBuf;

use itertools::Itertools;

use super::Choice;
use crate::cli::questions::age;
use crate::cli::record_text;
use crate::engine::Games;
use crate::engine::saved_matches::{self, SavedMatch};
use crate::journal::{LogFolder, PlayedMatch};
use crate::registry::Catalog;
use crate::tui::screen::{Chooser, Item};
use crate::tui::terminal::Pager;

/// Older ones are reached by naming their files.
pub const MAX_LISTED: usize = 100;

/// None if the person goes back.
pub async fn choose_replay(catalog: &Catalog, pager: &mut Pager) -> io::Result<Option<Choice>> {
    let folders = LogFolder::defaults();
    let saved = saved_matches::list(&folders, catalog.games.names(), |_| true).flatten();
    let items: Vec<_> = saved.map(|saved| item(&catalog.games, saved)).take(MAX_LISTED).collect();
    let lead =
        if items.is_empty() { "There are no saved matches yet." } else { "The newest come first." };
    Ok(pager.run(&mut Chooser::new("Replays", lead, items)).await?.map(Choice::Replay))
}

pub fn item(games: &Games, SavedMatch { path, summary, setup }: SavedMatch) -> Item<PathBuf> {
    let game = games.get(&summary.header.game).ok().filter(|_| summary.is_finished);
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

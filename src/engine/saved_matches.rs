//! Finding the matches that `play` and `resume` have saved in the log folders.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::Value;

use super::{GameEntry, HUMAN};
use crate::journal::{
    Journal, JournalError, JournalSummary, LatestSetup, LogFolder, Mode, ParsedJournal,
};

/// A match that was last hosted at a terminal.
pub struct SavedMatch {
    pub path: PathBuf,
    pub summary: JournalSummary,
    pub setup: LatestSetup,
}

/// The wanted matches of these `games`, newest first, and the journals that cannot be read. A
/// program with other games may share the folder. A file is read only when its turn comes, and only
/// at its two ends unless it is wanted.
pub fn list(
    folders: &[LogFolder],
    games: Vec<&str>,
    is_wanted: impl Fn(&JournalSummary) -> bool,
) -> impl Iterator<Item = Result<SavedMatch, JournalError>> {
    let by_time = folders.iter().flat_map(LogFolder::journals).into_group_map();
    // File times are coarse, so a match and the one that follows it may have the same.
    let unfinished_first = |(_, paths): (_, Vec<PathBuf>)| {
        let paths = paths.into_iter().sorted().rev();
        let summaries = paths.map(|path| JournalSummary::read(&path).map(|it| (path, it)));
        summaries.sorted_by_key(|summary| summary.as_ref().is_ok_and(|(_, it)| it.is_finished))
    };
    let summaries = by_time.into_iter().sorted().rev().flat_map(unfinished_first);
    summaries
        .filter_ok(move |(_, it)| games.contains(&it.header.game.as_str()) && is_wanted(it))
        .map(|found| {
            let (path, summary) = found?;
            Ok(SavedMatch { setup: LatestSetup::read(&path)?, path, summary })
        })
        .filter_ok(|saved| saved.setup.hosting.mode == Mode::Play)
}

/// The match of `game` that a person last played alone, with these `options` if any are given,
/// unless it has ended.
pub fn unfinished_solo(
    folders: &[LogFolder],
    game: &GameEntry,
    options: Option<&Value>,
) -> Option<ParsedJournal> {
    let has_options = |JournalSummary { header, .. }: &JournalSummary| {
        options.is_none()
            || game.complete_options(&header.options, header.seats).as_ref() == options
    };
    list(folders, vec![game.name()], has_options)
        .flatten()
        .filter(|saved| saved.setup.seats.iter().flatten().all(|seat| seat.player == HUMAN))
        .filter_map(|saved| Some(Journal::reopen(&saved.path).ok()?.1))
        .find(|journal| {
            let has_begun = journal.header.start.is_some() || journal.action_count() > 0;
            has_begun && journal.seats().is_ok()
        })
        .filter(|journal| !journal.is_finished())
}

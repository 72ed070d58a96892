//! Finding the matches that `play` has saved in the log folders.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::Value;

use super::HUMAN;
use crate::journal::{Journal, JournalError, JournalSummary, LogFolder, Mode, ParsedJournal};

/// The journals of these `games`, newest first, and those that cannot be read. A program with other
/// games may share the folder.
pub fn list(
    folders: &[LogFolder],
    games: Vec<&str>,
) -> impl Iterator<Item = Result<(PathBuf, JournalSummary), JournalError>> {
    let by_time = folders.iter().flat_map(LogFolder::journals).into_group_map();
    // File times are coarse, so a match and the one that follows it may have the same.
    let unfinished_first = |(_, paths): (_, Vec<PathBuf>)| {
        let paths = paths.into_iter().sorted().rev();
        let summaries = paths.map(|path| JournalSummary::read(&path).map(|it| (path, it)));
        summaries.sorted_by_key(|summary| summary.as_ref().is_ok_and(|(_, it)| it.is_finished))
    };
    let summaries = by_time.into_iter().sorted().rev().flat_map(unfinished_first);
    summaries.filter(move |summary| {
        let Ok((_, JournalSummary { header, .. })) = summary else { return true };
        header.host.mode == Mode::Play && games.contains(&header.game.as_str())
    })
}

/// The match of `game` that a person last played alone, with these `options` if any are given,
/// unless it has ended.
pub fn unfinished_solo(
    folders: &[LogFolder],
    game: &str,
    options: Option<&Value>,
) -> Option<ParsedJournal> {
    let was_played_by_hand = |journal: &ParsedJournal| {
        let has_begun = journal.header.start.is_some() || journal.action_count() > 0;
        has_begun && journal.seats().is_ok_and(|all| all.iter().all(|(_, it)| it.player == HUMAN))
    };
    list(folders, vec![game])
        .flatten()
        .filter(|(_, summary)| options.is_none_or(|options| *options == summary.header.options))
        .filter_map(|(path, _)| Some(Journal::reopen(&path).ok()?.1))
        .find(was_played_by_hand)
        .filter(|journal| !journal.is_finished())
}

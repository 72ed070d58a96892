//! Finding saved matches in the log folders.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use super::{asking, output};
use crate::engine::HUMAN;
use crate::journal::{
    Journal, JournalError, JournalSummary, LogFolder, Mode, ParsedJournal, Record,
};
use crate::model::printable;
use crate::text::Text;
use crate::tui::screen::Item;
use crate::tui::terminal::Face;

#[derive(Clone, Copy)]
pub enum Choice {
    Saved,
    New,
}

/// The journals of these `games` that `play` has written, newest first, and those that cannot be
/// read. A program with other games may share the folder.
pub fn played(
    folders: &[LogFolder],
    games: Vec<&str>,
) -> impl Iterator<Item = Result<(PathBuf, JournalSummary), JournalError>> {
    let by_time = folders.iter().flat_map(LogFolder::journals).into_group_map();
    // File times are coarse, so a match and the one that follows it may have the same.
    let unfinished_first = |(_, paths): (_, Vec<PathBuf>)| {
        let summaries = paths
            .into_iter()
            .sorted()
            .rev()
            .map(|path| JournalSummary::read(&path).map(|it| (path, it)));
        summaries.sorted_by_key(|summary| summary.as_ref().is_ok_and(|(_, it)| it.is_finished))
    };
    let summaries = by_time.into_iter().sorted().rev().flat_map(unfinished_first);
    summaries.filter(move |summary| {
        let Ok((_, JournalSummary { header, .. })) = summary else { return true };
        header.host.mode == Mode::Play && games.contains(&header.game.as_str())
    })
}

/// The journals that `play` left unfinished, newest first.
pub fn unfinished(folders: &[LogFolder], games: Vec<&str>) -> impl Iterator<Item = PathBuf> {
    let skip = |error: JournalError| {
        output::note(format_args!("skipped: {}", printable(&error.to_string())));
    };
    let readable = played(folders, games).filter_map(move |summary| summary.map_err(skip).ok());
    readable.filter(|(_, summary)| !summary.is_finished).map(|(path, _)| path)
}

/// The game that a person last played alone, with these `options` if any, unless it has ended.
pub fn left_unfinished(
    folders: &[LogFolder],
    game: &str,
    options: Option<&Value>,
) -> Option<ParsedJournal> {
    let is_persons = |journal: &ParsedJournal| {
        let is_begun = journal.header.start.is_some() || actions(journal) > 0;
        is_begun && journal.seats().is_ok_and(|all| all.iter().all(|(_, it)| it.player == HUMAN))
    };
    played(folders, vec![game])
        .flatten()
        .filter(|(_, summary)| options.is_none_or(|options| *options == summary.header.options))
        .filter_map(|(path, _)| Some(Journal::reopen(&path).ok()?.1))
        .find(is_persons)
        .filter(|journal| !journal.is_finished())
}

fn actions(journal: &ParsedJournal) -> usize {
    journal.records.iter().filter(|(_, record)| matches!(record, Record::Act { .. })).count()
}

/// Asks whether to go on with `saved`. None if the person leaves.
pub async fn offer(saved: &ParsedJournal, face: Face) -> Option<Choice> {
    let (game, actions) = (&saved.header.game, actions(saved));
    let lead = format!("A game of {game} is saved. Actions so far: {actions}.");
    if face == Face::Screen {
        let items = vec![
            Item::new("Continue it", &age(&saved.path), Choice::Saved),
            Item::new("Start a new game", "", Choice::New),
        ];
        return asking::choose("Saved game", &lead, items).await;
    }
    output::print(&lead.into());
    loop {
        let entry = output::ask("Continue it, or start a new one? [C/n] ".into()).await?;
        match entry.to_lowercase().as_str() {
            "" | "c" | "continue" | "y" | "yes" => return Some(Choice::Saved),
            "n" | "new" | "no" => return Some(Choice::New),
            "quit" => return None,
            _ => output::print(&Text::warning("answer c to continue, n for a new game, or quit")),
        }
    }
}

/// How long ago a journal was last written, such as `5 min ago`.
pub fn age(journal: &Path) -> String {
    let changed = journal.metadata().and_then(|file| file.modified());
    match changed.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

//! Restoring, at a server's start, the matches that its journals hold.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::factory::{MatchFactory, Placement};
use super::journal_store::JournalStore;
use super::quota::Quota;
use super::{ServedGames, ServerEvent};
use crate::engine::{Lineup, PreparedMatch};
use crate::journal::{
    JournalError, JournalSummary, LatestSetup, LogFolder, Mode, ParsedJournal, Record,
};

/// Restores every unfinished match that was served from the folder, and returns their number. Up to
/// `max_finished` that have just ended are restored too, since their players may have missed the end.
pub async fn restore_all(factory: &Arc<MatchFactory>, max_finished: usize) -> usize {
    let Some(store) = &factory.journals else { return 0 };
    let skip = |why| (factory.services.on_event)(ServerEvent::Skipped(why));
    let (unfinished, finished) = find_journals(&store.folder, factory.times.finished, skip);
    for path in &finished[finished.len().saturating_sub(max_finished)..] {
        restore(factory, store, path).await.map_err(skip).ok();
    }
    let mut restored = 0;
    for path in &unfinished {
        if factory.services.capacity.matches.has_room() {
            restored += usize::from(restore(factory, store, path).await.map_err(skip) == Ok(true));
        } else {
            let fix = "raise `limits.matches` or the limit on open files";
            skip(format!("{}: no room; {fix}", path.display()));
        }
    }
    store.budget.measure(&store.folder);
    restored
}

/// The unfinished journals by when they began, and the recently finished ones by when they ended.
fn find_journals(
    folder: &LogFolder,
    recent: Duration,
    skip: impl Fn(String),
) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut journals = folder.journals();
    journals.sort();
    let (mut unfinished, mut finished) = (Vec::new(), Vec::new());
    let mut ids = HashSet::new();
    for (changed, path) in journals {
        let is_recent = changed.elapsed().unwrap_or_default() < recent;
        let is_served = || LatestSetup::read(&path).map(|it| it.hosting.mode == Mode::Serve);
        match JournalSummary::read(&path) {
            // Most are of this kind, so they are not read any further.
            Ok(JournalSummary { header, is_finished: true }) if !is_recent => {
                ids.insert(header.id);
            }
            Ok(_) if matches!(is_served(), Ok(false)) => {}
            Ok(JournalSummary { header, .. }) if !ids.insert(header.id.clone()) => {
                skip(format!("{} is a second journal of match {}", path.display(), header.id));
            }
            Ok(JournalSummary { header, is_finished: false }) => {
                unfinished.push((header.created, path))
            }
            Ok(_) => finished.push(path),
            // A crash came between creating the file and writing its header.
            Err(_) if path.metadata().is_ok_and(|file| file.len() == 0) => {}
            Err(error) => skip(error.to_string()),
        }
    }
    unfinished.sort();
    (unfinished.into_iter().map(|(_, path)| path).collect(), finished)
}

/// Returns whether there was a match to restore. `resume` may have taken it over, or its game failed.
async fn restore(
    factory: &Arc<MatchFactory>,
    store: &JournalStore,
    path: &Path,
) -> Result<bool, String> {
    let (journal, parsed) = store.folder.reopen(path).map_err(|error| error.to_string())?;
    let has_failed = matches!(parsed.records.last(), Some((_, Record::Over { outcome: None })));
    if parsed.hosting().mode != Mode::Serve || has_failed {
        return Ok(false);
    }
    let prepared = prepare(&factory.served, &parsed)?;
    let journal = (!parsed.is_finished()).then(|| store.with_syncer(journal));
    let take = |quota: &Quota, key| {
        let fix = format!("raise `limits.{key}`");
        quota.take_for(None).map_err(|_| format!("{}: no room; {fix}", path.display()))
    };
    let mut permits = Vec::new();
    if journal.is_some() {
        permits.push(take(&factory.services.capacity.matches, "matches")?);
        if prepared.remote_in_play().is_empty() {
            permits.push(take(&factory.services.capacity.unattended, "unattended")?);
        }
    }
    let (worker, load) = factory.services.workers.least_loaded();
    let placement = Placement { worker, load, permits, creator: None, rematch_of: None };
    let shared = Arc::clone(factory);
    let launch = move || shared.launch(prepared, journal, placement);
    Ok(factory.services.workers.get(worker).run(launch).await.is_some())
}

fn prepare(served: &ServedGames, journal: &ParsedJournal) -> Result<PreparedMatch, String> {
    let not_served = |error| format!("{} is no longer served: {error}", journal.path.display());
    let game = served.games.get(&journal.header.game).map_err(not_served)?;
    for (_, seat) in journal.seats().map_err(|error: JournalError| error.to_string())? {
        if !served.programs.iter().any(|program| program.player == seat.player) {
            served.player(game, &seat.player).map_err(not_served)?;
        }
    }
    let lineup = Lineup { allowed: served.programs.clone(), ..Lineup::default() };
    PreparedMatch::resume(game, journal, &lineup).map_err(|error| error.to_string())
}

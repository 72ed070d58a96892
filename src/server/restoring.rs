//! Bringing back, at a server's start, what its journals hold.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::MatchFactory;
use crate::engine::{Lineup, PreparedMatch};
use crate::journal::{Journal, JournalError, JournalSummary, Mode, ParsedJournal, Record};

/// Restores every unfinished match that was served from this folder, and returns their number. Up to
/// `most_finished` that have just ended come back too, since their players may have missed the end.
///
/// A journal that cannot be restored is left as it is, and `skip` is told why.
pub async fn restore(
    offer: &Arc<MatchFactory>,
    most_finished: usize,
    skip: impl Fn(String),
) -> usize {
    let (unfinished, finished) = sort_out(offer, &skip);
    for path in &finished[finished.len().saturating_sub(most_finished)..] {
        restore_one(offer, path).await.map_err(&skip).ok();
    }
    let mut restored = 0;
    for path in &unfinished {
        if !offer.capacity.matches.has_room() {
            skip(format!(
                "{}: no room; raise `limits.matches` or the limit on open files",
                path.display()
            ));
            continue;
        }
        restored += usize::from(restore_one(offer, path).await.map_err(&skip) == Ok(true));
    }
    restored
}

/// The unfinished journals by when they began, and the recently finished ones by when they ended.
fn sort_out(offer: &MatchFactory, skip: impl Fn(String)) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut journals: Vec<_> = offer.folder.iter().flat_map(|folder| folder.journals()).collect();
    journals.sort();
    let (mut unfinished, mut finished) = (Vec::new(), Vec::new());
    let mut ids = HashSet::new();
    for (changed, path) in journals {
        let is_recent = changed.elapsed().unwrap_or_default() < offer.times.finished;
        match JournalSummary::read(&path) {
            Ok(JournalSummary { header, .. }) if header.host.mode != Mode::Serve => {}
            Ok(JournalSummary { header, .. }) if !ids.insert(header.id.clone()) => {
                skip(format!("{} is a second journal of match {}", path.display(), header.id));
            }
            Ok(JournalSummary { header, is_finished: false }) => {
                unfinished.push((header.created, path))
            }
            Ok(_) if is_recent => finished.push(path),
            Ok(_) => {}
            // A crash came between making the file and writing its header.
            Err(_) if path.metadata().is_ok_and(|file| file.len() == 0) => {}
            Err(error) => skip(error.to_string()),
        }
    }
    unfinished.sort();
    (unfinished.into_iter().map(|(_, path)| path).collect(), finished)
}

/// Says whether there was a match to restore. `resume` may have taken it over, or its game failed.
async fn restore_one(offer: &Arc<MatchFactory>, path: &Path) -> Result<bool, String> {
    let (journal, contents) = Journal::reopen(path).map_err(|error| error.to_string())?;
    let has_failed = matches!(contents.records.last(), Some((_, Record::Over { outcome: None })));
    if contents.hosting().mode != Mode::Serve || has_failed {
        return Ok(false);
    }
    let prepared = stage(offer, &contents)?;
    let journal = Some(journal).filter(|_| !contents.is_finished());
    let programs = 0..prepared.programs();
    let shares =
        programs.map(|_| offer.capacity.programs.force()).chain([offer.capacity.matches.force()]);
    let (worker, load) = offer.workers.least_loaded();
    let (burden, shared) = ((shares.collect(), load), Arc::clone(offer));
    let launch = move || shared.launch(prepared, journal, worker, burden);
    Ok(offer.workers.get(worker).run(launch).await.is_some())
}

fn stage(offer: &MatchFactory, contents: &ParsedJournal) -> Result<PreparedMatch, String> {
    let not_offered = |error| format!("{} is no longer on offer: {error}", contents.path.display());
    let damaged = |error: JournalError| error.to_string();
    let game = offer.game(&contents.header.game).map_err(not_offered)?;
    for (_, seat) in contents.seats().map_err(damaged)? {
        if !offer.programs.iter().any(|program| program.player == seat.player) {
            offer.player(game.as_ref(), &seat.player).map_err(not_offered)?;
        }
    }
    Arc::clone(game)
        .restore(contents, &Lineup { allowed: offer.programs.clone(), ..Lineup::default() })
        .map_err(|error| error.to_string())
}

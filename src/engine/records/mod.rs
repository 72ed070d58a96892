//! Wins, streaks and best times, worked out from the journals of `play`.

mod attempt;
mod tally;

use std::collections::BTreeMap;
use std::path::Path;
use std::thread;

pub use attempt::{Attempt, Challenge, NoRecord, time_of};
use itertools::Itertools;
pub use tally::Tally;

use super::GameEntry;
pub use super::level::name as level_name;
use crate::journal::{Header, LogFolder, Mode, PlayedMatch};

/// The records of these `games`. Journals that cannot be read count for nothing.
pub fn all(folders: &[LogFolder], games: &[&GameEntry]) -> BTreeMap<Challenge, Tally> {
    let mut records = BTreeMap::<_, Tally>::new();
    for attempt in attempts(folders, games, |_| true) {
        records.entry(attempt.challenge.clone()).or_default().add(&attempt);
    }
    records
}

/// What a match that has just ended means for one person's records.
pub struct Progress {
    pub attempt: Attempt,
    pub before: Tally,
    pub after: Tally,
}

/// One for each person at the terminal who played the match of this `journal`.
pub fn progress(folders: &[LogFolder], game: &GameEntry, journal: &Path) -> Vec<Progress> {
    let Ok(played) = PlayedMatch::read(journal) else { return Vec::new() };
    let level = level_name(game, &played.header.options);
    let is_rival = |header: &Header| {
        header.id != played.header.id
            && (header.options == played.header.options
                || level_name(game, &header.options) == level)
    };
    let own = Attempt::all_in(game, &played);
    let others = if own.is_empty() { Vec::new() } else { attempts(folders, &[game], is_rival) };
    let compare = |attempt: Attempt| {
        let alike = || others.iter().filter(|it| it.challenge == attempt.challenge);
        let after = alike().merge_by([&attempt], |one, other| one.started <= other.started);
        Progress { before: alike().collect(), after: after.collect(), attempt }
    };
    own.into_iter().map(compare).collect()
}

/// In the order in which they were started, which a copy of the files keeps.
fn attempts(
    folders: &[LogFolder],
    games: &[&GameEntry],
    is_wanted: impl Fn(&Header) -> bool + Sync,
) -> Vec<Attempt> {
    let game_of = |header: &Header| games.iter().find(|game| game.name() == header.game);
    let read = |path: &Path| {
        let is_wanted =
            |it: &Header| it.host.mode == Mode::Play && game_of(it).is_some() && is_wanted(it);
        let played = PlayedMatch::read_if(path, is_wanted).ok()??;
        Some(Attempt::all_in(game_of(&played.header)?, &played))
    };
    let journals = folders.iter().flat_map(LogFolder::journals).sorted().collect_vec();
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut attempts = thread::scope(|scope| {
        let shares = journals.chunks(journals.len().div_ceil(threads).max(64));
        let readers = shares.map(|share| {
            scope.spawn(|| share.iter().filter_map(|(_, path)| read(path)).flatten().collect_vec())
        });
        let readers = readers.collect_vec();
        readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default()).collect_vec()
    });
    attempts.sort_by_key(|attempt| attempt.started);
    // A journal may have been copied.
    attempts.into_iter().unique_by(|attempt| attempt.id.clone()).collect()
}

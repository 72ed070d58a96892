//! All that can be continued: matches saved here, seats at other hosts, and games' own saves.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::rejoin_form::RejoinForm;
use super::saved_list::{self, MAX_LISTED};
use crate::cli::questions::age;
use crate::engine::{Games, saved_matches};
use crate::journal::{LogFolder, TokenFile};
use crate::tui::screen::{Chooser, Item};

#[derive(Clone)]
pub enum Unfinished {
    File(PathBuf),
    Seat(Box<RejoinForm>),
    /// One whose path is yet to be typed.
    OtherFile,
}

/// An item, with the time at which its file was last written.
type Dated = (Option<SystemTime>, Item<Unfinished>);

pub fn chooser(games: &Games) -> Chooser<Unfinished> {
    let folders = LogFolder::defaults();
    let seats = folders.iter().flat_map(|folder| seats(games, folder));
    let mut found: Vec<_> = journals(games, &folders).chain(seats).chain(saves(games)).collect();
    found.sort_by_key(|&(time, _)| Reverse(time));
    let lead =
        if found.is_empty() { "There are no saved matches yet." } else { "The newest come first." };
    let items = found.into_iter().map(|(_, item)| item).take(MAX_LISTED);
    let other = Item::new("Open a file…", "", Unfinished::OtherFile);
    Chooser::new("Continue", lead, items.chain([other]).collect())
}

fn journals(games: &Games, folders: &[LogFolder]) -> impl Iterator<Item = Dated> {
    let saved = saved_matches::list(folders, games.names(), |summary| !summary.is_finished);
    let dated = saved.flatten().take(MAX_LISTED);
    dated.map(|saved| (written(&saved.path), saved_list::item(games, saved).map(Unfinished::File)))
}

fn seats(games: &Games, folder: &LogFolder) -> impl Iterator<Item = Dated> {
    TokenFile::list(folder).filter_map(|(path, seat)| {
        let game = match &seat.game {
            Some(game) => games.get(game).ok()?.name(),
            None => "a match",
        };
        let name = seat.name.as_ref().map(|name| format!(", as {name}")).unwrap_or_default();
        let label = format!("{game:12} at {}{name}", seat.endpoint());
        let form = RejoinForm::new(seat, folder.path().into());
        let item =
            Item::new(&label, &format!("  left {}", age(&path)), Unfinished::Seat(form.into()));
        Some((written(&path), item))
    })
}

/// Those in the current folder that have their usual names.
fn saves(games: &Games) -> impl Iterator<Item = Dated> {
    games.iter().filter_map(|game| {
        let name = game.save_codec.as_ref()?.name;
        let path = Some(Path::new(".").join(name)).filter(|path| path.is_file())?;
        let (label, saved) =
            (format!("{:12} {name}", game.name()), format!("  saved {}", age(&path)));
        Some((written(&path), Item::new(&label, &saved, Unfinished::File(path))))
    })
}

fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

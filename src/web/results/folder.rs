//! The site as files in a tournament's folder: `index.html` and `site/`.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::GENERATOR;
use super::match_list::{self, Selection};
use super::pages::{Hosting, Pages};
use super::render::{render_page, render_replay};
use super::route::{FOLDER, Route};
use super::shared_files::SharedFiles;
use crate::arena::Snapshot;
use crate::arena::files::{WRITE_HINT, create_public_folder, publish};
use crate::web::WebGame;

const MAX_REPLAY_BYTES: usize = 8 << 20;
/// It says what the replays were made with, and that the folder is this program's.
const STAMP: Route<'_> = Route::File("stamp.txt");
/// One route in each folder of pages.
const PAGE_KINDS: [Route<'_>; 3] = [Route::Match(0), Route::Agent(""), Route::HeadToHead(1)];

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("the site is not written, since {0} is not this playhouse's; rename or move it")]
    Foreign(PathBuf),
    #[error("cannot write the site at {path}: {source}; {WRITE_HINT}")]
    Io { path: PathBuf, source: io::Error },
    #[error("the site could not be made; the diagnostics in the log folder say why")]
    Panic,
}

pub struct SiteFolder {
    root: PathBuf,
    files: Arc<SharedFiles>,
    replays_per_agent: usize,
}

impl SiteFolder {
    pub fn new(root: PathBuf, game: WebGame, replays_per_agent: usize) -> Self {
        Self { root, files: SharedFiles::new(game).into(), replays_per_agent }
    }

    /// Brings the files up to date, and gives the first page's path. Each file is replaced whole,
    /// after those that it links to.
    pub fn write(&self, snapshot: Arc<Snapshot>) -> Result<PathBuf, SiteError> {
        self.prepare(&snapshot)?;
        let mut pages = Pages::new(snapshot, Arc::clone(&self.files));
        let mut replays = HashSet::new();
        let sample = |&entry| match_list::sample(&pages, entry, self.replays_per_agent);
        for number in pages.snapshot.entries.iter().flat_map(sample).collect::<HashSet<_>>() {
            if self.write_replay(&pages, number)? {
                replays.insert(number);
            }
        }
        let mut kept: HashSet<_> = replays.iter().map(|&it| Route::Match(it).path()).collect();
        pages.hosting = Hosting::Files { replays, per_agent: self.replays_per_agent };
        for route in pages.routes() {
            if let Ok(page) = render_page(&pages, route, Selection::default(), 0) {
                self.put(route, &page)?;
                kept.insert(route.path());
            }
        }
        self.remove_pages_except(&kept)?;
        Ok(self.path(Route::Standings))
    }

    /// Pages that were made with other output, or for another viewer or tournament, are removed.
    fn prepare(&self, snapshot: &Snapshot) -> Result<(), SiteError> {
        let (index, folder) = (self.path(Route::Standings), self.root.join(FOLDER));
        let is_own =
            |page: Vec<u8>| page.is_empty() || String::from_utf8_lossy(&page).contains(GENERATOR);
        if index.exists() && !(index.is_file() && fs::read(&index).is_ok_and(is_own)) {
            return Err(SiteError::Foreign(index));
        }
        let is_used =
            |name: io::Result<fs::DirEntry>| name.is_ok_and(|it| it.file_name() != "stamp.new");
        if !self.path(STAMP).is_file() && fs::read_dir(&folder).is_ok_and(|mut it| it.any(is_used))
        {
            return Err(SiteError::Foreign(folder));
        }
        create_public_folder(&folder).map_err(at(&folder))?;
        let (seed, level) = (snapshot.tournament.seed.0, snapshot.redaction.level);
        let stamp = format!("viewer {}, seed {seed}, output {level:?}\n", self.files.version);
        if fs::read(self.path(STAMP)).ok().is_none_or(|old| old != stamp.as_bytes()) {
            self.remove_pages_except(&HashSet::new())?;
            self.put(STAMP, &stamp)?;
        }
        for folder in PAGE_KINDS.map(|kind| self.folder_of(kind)) {
            create_public_folder(&folder).map_err(at(&folder))?;
        }
        self.files.all.iter().try_for_each(|(name, text)| self.put(Route::File(name), text))
    }

    /// Tells whether the match has a page now. One whose journal is too long or is missing has none.
    fn write_replay(&self, pages: &Pages, number: u64) -> Result<bool, SiteError> {
        let route = Route::Match(number);
        if self.path(route).metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(true);
        }
        match render_replay(pages, number, MAX_REPLAY_BYTES) {
            Ok(page) => self.put(route, &page).map(|()| true),
            Err(error) => {
                tracing::warn!(%error, number, "a match is left out of the site");
                Ok(false)
            }
        }
    }

    fn remove_pages_except(&self, kept: &HashSet<String>) -> Result<(), SiteError> {
        for folder in PAGE_KINDS.map(|kind| self.folder_of(kind)) {
            for file in fs::read_dir(&folder).into_iter().flatten().flatten().map(|it| it.path()) {
                let parts = file.strip_prefix(&self.root).into_iter().flatten();
                let path = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                if Route::parse(&path).is_some() && !kept.contains(&path) {
                    fs::remove_file(&file).map_err(at(&file))?;
                }
            }
        }
        Ok(())
    }

    fn put(&self, route: Route<'_>, text: &str) -> Result<(), SiteError> {
        let path = self.path(route);
        publish(&path, text.as_bytes()).map_err(at(&path))
    }

    fn path(&self, route: Route<'_>) -> PathBuf {
        self.root.join(route.path())
    }

    fn folder_of(&self, route: Route<'_>) -> PathBuf {
        let mut path = self.path(route);
        path.pop();
        path
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> SiteError {
    |source| SiteError::Io { path: path.into(), source }
}

//! The files that can be part of a version, with what shows that one has changed. None is opened.

use std::collections::{BTreeMap, VecDeque};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::outputs::Outputs;

/// The shallowest are taken first.
const MAX_ENTRIES: usize = 50_000;
const IGNORED_NAMES: [&str; 5] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "logs"];
const IGNORED_ENDINGS: [&str; 6] = [".log", ".pyc", ".o", ".swp", ".tmp", "~"];
/// A folder with one of these is a virtual environment, a cache or an arena's results.
const IGNORED_WITH: [&str; 3] = ["pyvenv.cfg", "CACHEDIR.TAG", "progress.log"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub length: u64,
    pub modified: SystemTime,
    /// Unlike `modified`, no program can set this back.
    inode_changed: [i64; 2],
}

impl From<Metadata> for Stamp {
    fn from(file: Metadata) -> Self {
        #[cfg(unix)]
        let inode_changed = {
            use std::os::unix::fs::MetadataExt;
            [file.ctime(), file.ctime_nsec()]
        };
        #[cfg(not(unix))]
        let inode_changed = [0; 2];
        let modified = file.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        Self { length: file.len(), modified: modified.max(SystemTime::UNIX_EPOCH), inode_changed }
    }
}

/// Plain files and links, by relative paths with `/`. What cannot be read is left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    pub(super) files: BTreeMap<String, Stamp>,
    #[serde(skip)]
    pub(super) outputs: Outputs,
}

impl Listing {
    /// Of a whole folder, without following the links in it, or of one file.
    pub fn of(path: &Path) -> Self {
        let mut listing = Self::default();
        if let Some(file) = path.metadata().ok().filter(|it| !it.is_dir()) {
            listing.files.insert(String::new(), file.into());
            return listing;
        }
        let mut folders = VecDeque::from([(path.to_owned(), String::new())]);
        let mut room = MAX_ENTRIES;
        while let Some((folder, prefix)) = folders.pop_front() {
            listing.outputs.extend(&prefix, Outputs::of(&folder));
            let entries = folder.read_dir().into_iter().flatten().flatten().take(room);
            for entry in entries.sorted_by_cached_key(|entry| entry.file_name()) {
                room -= 1;
                let name = entry.file_name().to_string_lossy().into_owned();
                let relative = format!("{prefix}{name}");
                if is_ignored(&name) || listing.outputs.covers(&relative) {
                    continue;
                }
                let Ok(found) = entry.metadata() else { continue };
                if found.is_file() || found.is_symlink() {
                    listing.files.insert(relative, found.into());
                } else if found.is_dir() && !is_generated(&entry.path()) {
                    folders.push_back((entry.path(), relative + "/"));
                }
            }
        }
        listing
    }

    /// Adds the plain files among `paths`, which are absolute or relative to `folder`.
    pub(super) fn add_named<'a>(&mut self, folder: &Path, paths: impl Iterator<Item = &'a str>) {
        self.outputs.extend("", Outputs::of(folder));
        for path in paths.filter(|path| !self.outputs.covers(path) && !has_ignored_ending(path)) {
            let file = PathBuf::from_iter([folder, path.as_ref()]).metadata().ok();
            self.files.extend(file.filter(Metadata::is_file).map(|it| (path.into(), it.into())));
        }
    }

    /// The files that were added, written or removed after `earlier`.
    pub(super) fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a str> {
        let written = self.files.iter().filter(|&(path, it)| earlier.files.get(path) != Some(it));
        let is_removed =
            |path: &&String| !self.files.contains_key(*path) && !self.outputs.covers(path);
        let removed = earlier.files.keys().filter(is_removed);
        written.map(|(path, _)| path).chain(removed).map(String::as_str)
    }

    pub fn differs_from(&self, earlier: &Self) -> bool {
        self.changes_since(earlier).next().is_some()
    }
}

fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || IGNORED_NAMES.contains(&name) || has_ignored_ending(name)
}

fn has_ignored_ending(name: &str) -> bool {
    IGNORED_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn is_generated(folder: &Path) -> bool {
    IGNORED_WITH.iter().any(|name| folder.join(name).exists())
}

//! The list of the files that an agent or its build has written. It lies in the agent's folder, so it
//! goes with every copy.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::Fingerprint;
use crate::arena::files::{Readers, replace};
use crate::config::read_small_file;

const FILE: &str = ".playhouse-outputs.json";

/// Each file or folder by its relative path, with the fingerprint that it had when it was handed in.
/// That still counts, so the first write to a file changes no version.
#[derive(Clone, Debug, Default)]
pub struct Outputs(BTreeMap<String, Option<Fingerprint>>);

impl Outputs {
    /// A list that is missing or unreadable is empty, which at worst makes a new version.
    pub fn of(folder: &Path) -> Self {
        let path = folder.join(FILE);
        let is_plain = path.symlink_metadata().is_ok_and(|it| it.is_file());
        let bytes = is_plain.then(|| read_small_file(&path).ok()).flatten();
        Self(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default())
    }

    /// Adds `self` to the list in `folder`. What is there already stays as it is.
    pub fn add_to(mut self, folder: &Path) -> io::Result<()> {
        self.0.extend(Self::of(folder).0);
        replace(&folder.join(FILE), Readers::All, &serde_json::to_vec_pretty(&self.0)?)
    }

    pub fn insert(&mut self, path: String, original: Option<Fingerprint>) {
        self.0.insert(path, original);
    }

    /// Adds the list of the subfolder whose paths start with `prefix`.
    pub fn extend(&mut self, prefix: &str, inner: Self) {
        self.0.extend(inner.0.into_iter().map(|(path, it)| (format!("{prefix}{path}"), it)));
    }

    /// Whether `path`, or a folder that holds it, is listed.
    pub fn covers(&self, path: &str) -> bool {
        folders_of(path).chain([path]).any(|it| self.0.contains_key(it))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn originals(&self) -> impl Iterator<Item = (&str, Fingerprint)> {
        self.0.iter().filter_map(|(path, original)| Some((path.as_str(), (*original)?)))
    }
}

/// The folders that hold `path`, from the outermost.
pub fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

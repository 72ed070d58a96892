//! Agents as students send them: a folder, a loose file or a zip, with or without an `agent.toml`.
//! Nothing here runs their code, or follows a link inside one.

mod cache;
mod commands;
mod config;
mod entry_point;
mod search;
mod source;
mod tree;
mod unzip;

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

pub use config::HandInConfig;
use source::Language;
use tree::{extension, file_name};

use super::program::AGENT_FILE;
use super::{ConfigError, Program};
use crate::model::Name;

/// A long name keeps so many characters of each end. The end often holds a student's number.
const NAME_ENDS: (usize, usize) = (28, 35);

/// One entry of a folder of agents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandIn {
    pub name: Name,
    pub path: PathBuf,
    /// Its name starts with `_`, which keeps it out of a tournament.
    is_disabled: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    /// Something in the hand-in has to change.
    #[error(transparent)]
    Unusable(#[from] ConfigError),
    /// The host's fault, which says nothing about the hand-in.
    #[error("cannot unpack a hand-in into {path}: {source}; free some disk space or allow writing")]
    Cache { path: PathBuf, source: io::Error },
}

impl HandInError {
    fn cache(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Cache { path: path.into(), source }
    }
}

impl HandIn {
    /// The entries of `folder` by name, without hidden ones and those that a system leaves behind.
    /// None of them is opened.
    pub fn list(folder: &Path) -> io::Result<Vec<Self>> {
        let mut paths: Vec<_> = folder.read_dir()?.map_ok(|entry| entry.path()).try_collect()?;
        paths.retain(|path| !tree::is_clutter(&file_name(path)));
        paths.sort_by_cached_key(|path| (file_name(path).into_owned(), path.clone()));
        let stems: Vec<_> = paths.iter().map(|path| stem(path)).collect();
        let counts = stems.iter().counts();
        let hand_in = |(path, stem): (PathBuf, &String)| {
            // `bob.zip` beside `bob` keeps its extension.
            let name = if counts[stem] > 1 { file_name(&path) } else { stem.into() };
            Self { name: shortened(&name), is_disabled: name.starts_with('_'), path }
        };
        Ok(paths.into_iter().zip(&stems).map(hand_in).collect())
    }

    /// Where hand-ins that are files are unpacked.
    pub fn cache_folder() -> Option<PathBuf> {
        cache::folder()
    }

    /// A hand-in that is named by itself.
    pub(super) fn at(path: &Path) -> Self {
        let whole = dunce::canonicalize(path).unwrap_or_else(|_| path.into());
        Self { name: shortened(&stem(&whole)), path: path.into(), is_disabled: false }
    }

    /// Whether `path` is a zip, or a program in a known language.
    pub(super) fn is_known_file(path: &Path) -> bool {
        path.is_file() && (extension(path) == "zip" || Language::of(path).is_some())
    }

    /// How to run it. A file is unpacked into a folder of its own, in the user's cache. While the
    /// hand-in stays the same, so does the result.
    pub fn program(&self, config: &HandInConfig) -> Result<Program, HandInError> {
        if self.is_disabled {
            let error = ConfigError::new("its name starts with `_`");
            return Err(error.help("rename it to enter it").into());
        }
        let owner = file_name(&self.path);
        let found = self.path.metadata().map_err(|error| tree::unreadable(&self.path, &error))?;
        let folder = if found.is_dir() {
            self.path.clone()
        } else if !found.is_file() {
            let error = ConfigError::new("it is neither a plain file nor a folder");
            return Err(error.help(search::WHAT_TO_SEND).into());
        } else if extension(&self.path) == "zip" {
            cache::unzip(&owner, &self.path)?
        } else if let Some(name) = config.file_name_for(&self.path) {
            cache::copy(&owner, &self.path, name)?
        } else if Language::of(&self.path).is_some() {
            cache::copy(&owner, &self.path, &owner)?
        } else {
            return Err(search::not_a_program(&self.path).into());
        };
        let mut program = search::find_program(&owner, &folder, config)?;
        config.set_interpreter(&mut program.command);
        config.set_interpreter(&mut program.build);
        // An ordinary agent's folder has one name in every command, and in saved results.
        if !self.path.join(AGENT_FILE).is_file() {
            program.name = self.name.clone();
        }
        Ok(program)
    }
}

/// For sending a program to a worker.
#[cfg(feature = "nats")]
impl HandIn {
    /// A build may expect it to exist.
    pub const BUILD_FOLDER: &str = commands::BUILD_FOLDER;
    pub const MAX_UNPACKED: bytesize::ByteSize = unzip::MAX_UNPACKED;

    /// Unpacks `zip` into the empty `folder`, with the checks that a hand-in's zip gets.
    pub fn unzip(name: &str, zip: &[u8], folder: &Path) -> Result<(), HandInError> {
        unzip::extract(name, zip, folder)
    }
}

/// The name of `path`, without the extension of a known kind of file.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().filter(|_| HandIn::is_known_file(path));
    stem.map_or_else(|| file_name(path), |stem| stem.to_string_lossy()).into_owned()
}

fn shortened(name: &str) -> Name {
    let ((head, tail), length) = (NAME_ENDS, name.chars().count());
    if length <= head + 1 + tail {
        return Name::shortened(name);
    }
    let kept = name.chars().take(head).chain(['…']).chain(name.chars().skip(length - tail));
    Name::shortened(&String::from_iter(kept))
}

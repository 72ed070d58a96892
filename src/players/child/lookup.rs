//! Finding a program by its name.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The executable file that `name` means for a process in `folder`.
pub fn find(name: &str, folder: &Path) -> Option<PathBuf> {
    which::which_in(name, search_path(), folder).ok()
}

/// `PATH`, with its relative entries resolved from where Playhouse was started. In an agent's
/// folder they would mean something else.
pub fn search_path() -> Option<OsString> {
    let path = env::var_os("PATH")?;
    let Ok(here) = env::current_dir() else { return Some(path) };
    let resolve = |entry: PathBuf| {
        // Only on Unix does an empty entry mean the working directory.
        let is_skipped = cfg!(windows) && entry.as_os_str().is_empty();
        if is_skipped || entry.starts_with("~") { entry } else { here.join(entry) }
    };
    Some(env::join_paths(env::split_paths(&path).map(resolve)).unwrap_or(path))
}

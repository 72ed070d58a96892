//! The host that a person last joined from this terminal, which the menu offers first.

use std::fs;
use std::path::PathBuf;

use crate::config::read_small_file;
use crate::journal::data_folder;

/// As it was typed.
pub fn load() -> Option<String> {
    // Reading a pipe might never end.
    let bytes = read_small_file(&path().filter(|it| it.is_file())?).ok()?;
    Some(String::from_utf8(bytes).ok()?.trim().to_owned()).filter(|host| !host.is_empty())
}

/// A failure is ignored, since it only means that the menu offers another host.
pub fn save(host: &str) {
    if let Some((folder, path)) = data_folder().zip(path()) {
        fs::create_dir_all(folder).and_then(|()| fs::write(path, host)).ok();
    }
}

fn path() -> Option<PathBuf> {
    Some(data_folder()?.join("last-host"))
}

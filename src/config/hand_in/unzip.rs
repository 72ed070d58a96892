//! Unpacking a zip that anyone may have made. Only plain files and folders are written, so no
//! entry can lead out of the folder.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use bytesize::ByteSize;
use zip::ZipArchive;

use super::HandInError;
use super::tree::{MAX_FILES, NODE_MODULES, depth, parent, too_many_files};
use crate::config::ConfigError;
use crate::model::excerpt;

pub const MAX_UNPACKED: ByteSize = ByteSize::mib(256);
const MAX_DEPTH: usize = 32;
const MAX_QUOTED_CHARS: usize = 80;
/// Folders that are of no use on another computer.
const LEFT_OUT: [&str; 5] = ["__MACOSX", "__pycache__", ".git", ".venv", "venv"];
const ZIP_AGAIN: &str = "zip the program's folder again, with the usual settings";
/// Why `enclosed_name` gives no path.
const NOT_ENCLOSED: &str = if cfg!(windows) {
    "which is outside its folder, or has a name that Windows does not allow"
} else {
    "which is outside its folder"
};

/// An entry that is to be unpacked.
struct Item {
    index: usize,
    path: PathBuf,
    /// None for a folder.
    size: Option<u64>,
    is_executable: bool,
}

/// Unpacks `bytes`, the zip called `name`, into the empty `folder`.
pub fn extract(name: &str, bytes: &[u8], folder: &Path) -> Result<(), HandInError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|why| unreadable(name, &why))?;
    for item in items(name, &mut zip)? {
        let target = folder.join(&item.path);
        let written = if let Some(size) = item.size {
            // No more is read than the size that was checked, whatever the entry really holds.
            let mut contents = Vec::new();
            let entry = zip.by_index(item.index).map_err(|why| unreadable(name, &why))?;
            entry
                .take(size + 1)
                .read_to_end(&mut contents)
                .map_err(|why| unreadable(name, &why))?;
            if contents.len() as u64 > size {
                return Err(unreadable(name, &"a file is larger than it says").into());
            }
            write(&target, &contents, item.is_executable)
        } else {
            fs::create_dir_all(&target)
        };
        written.map_err(|error| {
            use io::ErrorKind::*;
            let kinds = [AlreadyExists, NotADirectory, IsADirectory, InvalidFilename, InvalidInput];
            // Where a folder has a new file's name, Windows only says that access is denied.
            if kinds.contains(&error.kind()) || target.is_dir() {
                refused(name, &item.path.to_string_lossy(), "whose name is taken or invalid").into()
            } else {
                HandInError::cache(folder)(error)
            }
        })?;
    }
    Ok(())
}

/// Checks every entry and the limits, before anything is written.
fn items(name: &str, zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Item>, ConfigError> {
    let (mut items, mut paths, mut total) = (Vec::new(), HashSet::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|why| unreadable(name, &why))?;
        let given = String::from_utf8_lossy(entry.name_raw());
        let is_in = |folder: &str| given.split(['/', '\\']).any(|part| part == folder);
        if LEFT_OUT.into_iter().any(is_in) || (entry.is_symlink() && is_in(NODE_MODULES)) {
            continue;
        }
        let refuse = |why| refused(name, &given, why);
        let is_plain = |path: &PathBuf| {
            path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        };
        let path = entry.enclosed_name().filter(is_plain);
        let path = path.ok_or_else(|| refuse(NOT_ENCLOSED))?;
        if entry.is_symlink() {
            return Err(refuse("which is a link").help("put the file itself in the zip"));
        }
        if entry.encrypted() {
            return Err(refuse("which needs a password").help("zip it again without one"));
        }
        if depth(&path) > MAX_DEPTH {
            return Err(refuse("which is nested too deeply"));
        }
        paths.extend(path.ancestors().map(Path::to_path_buf));
        if paths.len().max(items.len()) > MAX_FILES {
            return Err(too_many_files());
        }
        total = total.saturating_add(entry.size());
        if total > MAX_UNPACKED.as_u64() {
            let error = ConfigError::new(format!("{name} unpacks to over {MAX_UNPACKED}"));
            return Err(error.help("hand in only what the program needs"));
        }
        let size = (!entry.is_dir()).then(|| entry.size());
        let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        items.push(Item { index, path, size, is_executable });
    }
    Ok(items)
}

fn unreadable(zip: &str, why: &dyn Display) -> ConfigError {
    ConfigError::new(format!("{zip} cannot be read as a zip: {why}")).help(ZIP_AGAIN)
}

fn refused(zip: &str, entry: &str, why: &str) -> ConfigError {
    let entry = excerpt(entry, MAX_QUOTED_CHARS);
    ConfigError::new(format!("{zip} holds `{entry}`, {why}")).help(ZIP_AGAIN)
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn write(path: &Path, contents: &[u8], is_executable: bool) -> io::Result<()> {
    fs::create_dir_all(parent(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o777 } else { 0o666 },
    );
    options.write(true).create_new(true).open(path)?.write_all(contents)
}

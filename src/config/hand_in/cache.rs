//! A folder for each hand-in that is a file. It is named by a hash of the file and of its owner, so
//! a changed file gets a new folder, and two students never share one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use directories::ProjectDirs;
use sha2::{Digest, Sha256};

use super::tree::{file_name, unreadable};
use super::{HandInError, unzip};
use crate::config::ConfigError;

const MAX_FILE_SIZE: ByteSize = ByteSize::mib(128);
const HASH_BYTES: usize = 16;

/// The parent of all these folders.
pub fn folder() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "playhouse")?.cache_dir().join("hand-ins"))
}

/// A folder that holds only `file`, under this `name`.
pub fn copy(owner: &str, file: &Path, name: &str) -> Result<PathBuf, HandInError> {
    let bytes = read(file)?;
    folder_for(&[owner.as_bytes(), name.as_bytes(), &bytes], |folder| {
        fs::write(folder.join(name), &bytes).map_err(HandInError::cache(folder))
    })
}

/// A folder with the contents of the zip `file`.
pub fn unzip(owner: &str, file: &Path) -> Result<PathBuf, HandInError> {
    let bytes = read(file)?;
    folder_for(&[owner.as_bytes(), &bytes], |folder| {
        unzip::extract(&file_name(file), &bytes, folder)
    })
}

/// It is read once, so that what is unpacked is what was hashed.
fn read(file: &Path) -> Result<Vec<u8>, ConfigError> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|file| file.take(MAX_FILE_SIZE.as_u64() + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(file, &error))?;
    if bytes.len() as u64 > MAX_FILE_SIZE.as_u64() {
        let error = ConfigError::new(format!("{} is over {MAX_FILE_SIZE}", file_name(file)));
        return Err(error.help("hand in only what the program needs"));
    }
    Ok(bytes)
}

/// The folder appears whole or not at all.
fn folder_for(
    key: &[&[u8]],
    fill: impl FnOnce(&Path) -> Result<(), HandInError>,
) -> Result<PathBuf, HandInError> {
    let no_home =
        || HandInError::cache(Path::new("the cache"))(io::Error::other("there is no home folder"));
    let cache = folder().ok_or_else(no_home)?;
    let hash = key.iter().fold(Sha256::new(), |hash, part| {
        hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part)
    });
    let folder = cache.join(hex::encode(&hash.finalize()[..HASH_BYTES]));
    if folder.is_dir() {
        return Ok(folder);
    }
    fs::create_dir_all(&cache).map_err(HandInError::cache(&cache))?;
    let draft = tempfile::tempdir_in(&cache).map_err(HandInError::cache(&cache))?;
    fill(draft.path())?;
    match fs::rename(draft.path(), &folder) {
        Ok(()) => drop(draft.keep()),
        // Another process was first.
        Err(_) if folder.is_dir() => {}
        Err(error) => return Err(HandInError::cache(&cache)(error)),
    }
    Ok(folder)
}

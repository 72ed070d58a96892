//! Writing files so that a crash, a full disk or a power cut leaves none half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::journal::private_file;

/// What to do about a failed write. Windows refuses to replace a file that a program has open.
pub const WRITE_HINT: &str = if cfg!(windows) {
    "close the program that has it open, free some disk space or allow writing"
} else {
    "free some disk space or allow writing"
};

/// Who may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    Owner,
    /// Whatever the umask, since a web server often runs as another user.
    All,
}

/// A new, empty file. It is never written through a link that was at `path`.
fn create(path: &Path, readers: Readers) -> io::Result<File> {
    fs::remove_file(path).ok();
    let file = private_file().write(true).create_new(true).open(path)?;
    if readers == Readers::All {
        set_mode(path, 0o644);
    }
    Ok(file)
}

/// Makes a folder that all may read, unless it exists.
pub fn create_public_folder(path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        fs::create_dir_all(path)?;
        set_mode(path, 0o755);
    }
    Ok(())
}

/// A failure is ignored, since some file systems have no permissions.
#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).ok();
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) {}

/// Replaces a file that all may read, and that can be made again if a power cut loses it.
pub fn publish(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_then_rename(path, Readers::All, |mut file| file.write_all(bytes))
}

/// Has `write` fill a new file, which takes the place of `path` only if that succeeds.
pub(super) fn write_then_rename<T>(
    path: &Path,
    readers: Readers,
    write: impl FnOnce(File) -> io::Result<T>,
) -> io::Result<T> {
    let draft = path.with_extension("new");
    write(create(&draft, readers)?)
        .and_then(|written| fs::rename(&draft, path).map(|()| written))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Afterwards `path` is on the disk with all of `bytes`, or is as it was.
pub fn replace(path: &Path, readers: Readers, bytes: &[u8]) -> io::Result<()> {
    write_then_rename(path, readers, |mut file| {
        file.write_all(bytes).and_then(|()| file.sync_data())
    })?;
    if let Some(folder) = path.parent() {
        sync_folder(folder);
    }
    Ok(())
}

/// Puts `files`, which are all in `folder`, on the disk.
pub fn sync_all(folder: &Path, files: &[PathBuf]) -> io::Result<()> {
    // One call for the whole file system is far quicker than many, but also writes others' data.
    #[cfg(target_os = "linux")]
    if files.len() > 16 && rustix::fs::syncfs(File::open(folder)?).is_ok() {
        return Ok(());
    }
    for file in files {
        File::options().write(true).open(file)?.sync_data()?;
    }
    sync_folder(folder);
    Ok(())
}

/// Puts the names of its files on the disk, on the systems that can.
fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

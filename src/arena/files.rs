//! Writing files so that a crash, a full disk or a power cut leaves none half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::journal::private_file;

/// Who may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    Owner,
    /// Whatever the umask, since a web server often runs as another user.
    All,
}

/// A new, empty file. It is never written through a link that was at `path`.
pub fn create(path: &Path, readers: Readers) -> io::Result<File> {
    fs::remove_file(path).ok();
    let file = private_file().write(true).create_new(true).open(path)?;
    #[cfg(unix)]
    if readers == Readers::All {
        // Some file systems have no permissions.
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644)).ok();
    }
    #[cfg(not(unix))]
    let _ = readers;
    Ok(file)
}

/// Where the next contents of `path` are written.
pub fn draft_of(path: &Path) -> PathBuf {
    path.with_extension("new")
}

/// Afterwards `path` is on the disk with all of `bytes`, or is as it was.
pub fn replace(path: &Path, readers: Readers, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_of(path);
    let mut file = create(&draft, readers)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_data());
    written
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;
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

//! Writing files so that a crash, a full disk or a power cut leaves none half written.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Where the next contents of `path` are written.
pub fn draft_of(path: &Path) -> PathBuf {
    path.with_extension("new")
}

/// Afterwards `path` is on the disk with all of `text`, or is as it was.
pub fn replace(path: &Path, mut options: OpenOptions, text: &str) -> io::Result<()> {
    let draft = draft_of(path);
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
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

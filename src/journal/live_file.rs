use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{JournalError, MatchId, open_locked};

/// A file in the log folder that stays open while its match runs. Other programs may delete, move
/// or replace it meanwhile, and writes to it still succeed.
#[derive(Debug)]
pub struct LiveFile {
    pub path: PathBuf,
    /// It must be open for reading too.
    pub file: File,
    /// A new file survives a power cut only once its folder is synced.
    pub is_name_synced: bool,
}

impl LiveFile {
    pub fn new(path: PathBuf, file: File) -> Self {
        Self { path, file, is_name_synced: false }
    }

    /// Makes sure that the path leads to the open file, by writing a copy there if it does not. A
    /// file that has taken its place is kept under another name.
    pub fn restore(&mut self) -> Result<(), JournalError> {
        let open = self.file.metadata().map_err(JournalError::writing(&self.path))?;
        if fs::metadata(&self.path).is_ok_and(|found| is_same_file(&found, &open)) {
            return Ok(());
        }
        let copy = self.write_copy();
        let copy =
            copy.map_err(|source| JournalError::Removed { path: self.path.clone(), source })?;
        (self.file, self.is_name_synced) = (copy, false);
        tracing::warn!(path = %self.path.display(), "wrote a removed file again");
        Ok(())
    }

    /// Returns the copy, locked and ready for the next write.
    fn write_copy(&mut self) -> io::Result<File> {
        let folder = folder_of(&self.path);
        fs::create_dir_all(folder)?;
        let mut copy = NamedTempFile::new_in(folder)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut copy)?;
        if self.path.exists() {
            let aside = self.path.with_added_extension(format!("{}.bak", MatchId::draw()));
            fs::rename(&self.path, aside)?;
        }
        copy.into_temp_path().persist(&self.path)?;
        let mut copy = open_locked(File::options().read(true).write(true), &self.path)?;
        copy.seek(SeekFrom::End(0))?;
        Ok(copy)
    }

    /// Blocks until the file and its name are on disk.
    pub fn sync(&mut self) -> Result<(), JournalError> {
        self.file.sync_data().map_err(JournalError::writing(&self.path))?;
        if !self.is_name_synced {
            try_sync_folder_of(&self.path).map_err(JournalError::writing(&self.path))?;
            self.is_name_synced = true;
        }
        Ok(())
    }
}

/// A new file survives a power cut only once its folder is synced.
pub fn sync_folder_of(file: &Path) {
    try_sync_folder_of(file).ok();
}

/// It is no failure if the system cannot open or sync a folder at all.
fn try_sync_folder_of(file: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder_of(file)).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// The standard library gives no file ids here.
#[cfg(not(unix))]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.len(), one.created().ok()) == (other.len(), other.created().ok())
}

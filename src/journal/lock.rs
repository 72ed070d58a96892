//! Keeping other writers out of a file, while any number of programs may read it.
//!
//! Unix has advisory locks for this. A lock on Windows would stop readers too, so there the file is
//! opened without sharing the right to write.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file that is locked until it is closed. The error is `WouldBlock` if it is locked already.
pub fn open_locked(options: &OpenOptions, path: &Path) -> io::Result<File> {
    system::open_locked(options, path)
}

pub fn is_locked(path: &Path) -> bool {
    system::probe(path).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}

#[cfg(unix)]
mod system {
    use std::fs::TryLockError;

    use super::*;

    pub fn open_locked(options: &OpenOptions, path: &Path) -> io::Result<File> {
        let file = options.open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // Carry on without a lock if the file system does not support them.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }

    pub fn probe(path: &Path) -> io::Result<()> {
        Ok(File::open(path)?.try_lock_shared()?)
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    pub fn open_locked(options: &OpenOptions, path: &Path) -> io::Result<File> {
        let opened = options.clone().share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
        opened.map_err(|error| match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
            _ => error,
        })
    }

    pub fn probe(path: &Path) -> io::Result<()> {
        open_locked(File::options().write(true), path).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    #[test]
    fn a_locked_file_can_be_read_and_not_locked_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let mut options = File::options();
        options.read(true).write(true).create(true);
        let mut file = open_locked(&options, &path).unwrap();
        file.write_all(b"text").unwrap();
        assert!(is_locked(&path));
        assert_eq!(fs::read(&path).unwrap(), b"text");
        assert_eq!(open_locked(&options, &path).unwrap_err().kind(), io::ErrorKind::WouldBlock);
    }
}

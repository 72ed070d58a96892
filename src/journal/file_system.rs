//! Syncing all files of a file system in one call, where the system has one that can be relied on.

#[cfg(target_os = "linux")]
pub use linux::FileSystem;
#[cfg(not(target_os = "linux"))]
pub use other::FileSystem;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io;
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    use nix::sys::statfs::{BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, fstatfs};
    use procfs::KernelVersion;

    pub struct FileSystem {
        /// It stays open, since `syncfs` reports the errors that came after a file was opened.
        folder: File,
        device: u64,
    }

    impl FileSystem {
        /// None before Linux 5.17, where `syncfs` may hide errors, and on any kind of file system where
        /// it may do less than `fsync`, as on FUSE.
        pub fn of(folder: &Path) -> Option<Self> {
            let folder = File::open(folder).ok()?;
            let kind = fstatfs(&folder).ok()?.filesystem_type();
            let is_reliable = [BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC]
                .contains(&kind)
                && KernelVersion::current().ok()? >= KernelVersion::new(5, 17, 0);
            let device = folder.metadata().ok()?.dev();
            is_reliable.then_some(Self { folder, device })
        }

        pub fn holds(&self, file: &File) -> bool {
            file.metadata().is_ok_and(|file| file.dev() == self.device)
        }

        pub fn sync(&self) -> io::Result<()> {
            Ok(nix::unistd::syncfs(&self.folder)?)
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub enum FileSystem {}

    impl FileSystem {
        pub fn of(_: &Path) -> Option<Self> {
            None
        }

        pub fn holds(&self, _: &File) -> bool {
            match *self {}
        }

        pub fn sync(&self) -> io::Result<()> {
            match *self {}
        }
    }
}

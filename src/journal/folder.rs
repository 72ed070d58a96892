use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::ProjectDirs;

use super::failures::Failures;
use super::live_file::LiveFile;
use super::{Durability, Header, Journal, JournalError, MatchId, ParsedJournal, open_locked};

const LOCAL: &str = "logs";
const JOURNAL_EXTENSION: &str = "jsonl";

/// Options for a file that only its owner may read, since it holds secrets. Opening it never waits,
/// even if a named pipe is in its place.
pub fn private_file() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.mode(0o600).custom_flags(rustix::fs::OFlags::NONBLOCK.bits().cast_signed());
    }
    options
}

/// This program's folder among the user's data. None if the user has no home.
pub fn data_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "playhouse").map(|dirs| dirs.data_dir().into())
}

/// The folder for journals, tokens and diagnostics. It is created with its first file.
#[derive(Clone, Debug)]
pub struct LogFolder {
    path: PathBuf,
    pub(super) failures: Failures,
}

impl LogFolder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, failures: Failures::default() }
    }

    /// `./logs` where that exists, then the user's data folder. New files go in the first.
    pub fn defaults() -> Vec<Self> {
        let data = data_folder().map(|folder| folder.join(LOCAL));
        let local = (Path::new(LOCAL).is_dir() || data.is_none()).then(|| LOCAL.into());
        local.into_iter().chain(data).map(Self::new).collect()
    }

    pub fn names_a_journal(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == JOURNAL_EXTENSION)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Opens `path`, a file in this folder.
    pub fn open(&self, path: &Path, options: &OpenOptions) -> Result<File, JournalError> {
        self.creating_folder(|| options.open(path)).map_err(JournalError::writing(path))
    }

    /// Creates `path`, a file in this folder, and locks it.
    pub(super) fn create_locked(
        &self,
        path: PathBuf,
        options: &mut OpenOptions,
    ) -> Result<LiveFile, JournalError> {
        options.create_new(true);
        let file = self.creating_folder(|| open_locked(options, &path));
        let file = file.map_err(JournalError::locking(&path))?;
        Ok(LiveFile::new(path, file))
    }

    fn creating_folder(&self, open: impl Fn() -> io::Result<File>) -> io::Result<File> {
        open().or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => fs::create_dir_all(&self.path).and_then(|()| open()),
            _ => Err(error),
        })
    }

    /// Makes sure that a file can be written here, and flushed that far.
    pub fn check_writable(&self, durability: Durability) -> Result<(), JournalError> {
        let path = self.path.join(format!("{}.probe", MatchId::draw()));
        let mut file = self.open(&path, private_file().write(true).create_new(true))?;
        let written = file.write_all(b"\n").and_then(|()| match durability {
            Durability::System => Ok(()),
            Durability::Disk => file.sync_data(),
        });
        drop(file);
        fs::remove_file(&path).and(written).map_err(JournalError::writing(&self.path))
    }

    /// Why a journal here could not be written or synced, if that happened within `time`.
    #[cfg(feature = "web")]
    pub fn failure_within(&self, time: std::time::Duration) -> Option<String> {
        self.failures.write_within(time)
    }

    /// As [`Journal::reopen`], for a journal that [`sync`](Self::sync) is to answer for.
    pub fn reopen(&self, path: &Path) -> Result<(Journal, ParsedJournal), JournalError> {
        Journal::reopen_with(path, self.failures.clone())
    }

    /// Flushes every file to disk, which for thousands of journals is much faster than one by one.
    /// Fails if one of them was lost.
    pub fn sync(&self) -> Result<(), JournalError> {
        // What has been deleted, and was not open, needs no sync.
        let sync = |opened: io::Result<File>, sync: fn(File) -> io::Result<()>| match opened {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            opened => opened.and_then(sync),
        };
        #[cfg(target_os = "linux")]
        let synced = sync(File::open(&self.path), |folder| Ok(rustix::fs::syncfs(folder)?));
        #[cfg(not(target_os = "linux"))]
        let synced = self.journals().iter().try_for_each(|(_, path)| {
            match File::options().write(true).open(path) {
                // Windows refuses to open a journal that another process is writing.
                Err(_) if super::lock::is_locked(path) => Ok(()),
                opened => sync(opened, |file| file.sync_data()),
            }
        });
        self.failures.check_losses()?;
        synced.map_err(JournalError::writing(&self.path))
    }

    /// The plain files with this extension, each with the time of its last change. Reading a pipe
    /// or a device might never end.
    pub fn files(&self, extension: &str) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let changed = |path: &Path| path.metadata().ok().filter(Metadata::is_file)?.modified().ok();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|found| found == extension))
            .filter_map(|path| Some((changed(&path)?, path)))
            .collect()
    }

    pub fn journals(&self) -> Vec<(SystemTime, PathBuf)> {
        self.files(JOURNAL_EXTENSION)
    }

    /// The journal whose name says that it is of match `id`.
    #[cfg(feature = "web")]
    pub fn find_journal(&self, id: &MatchId) -> Option<PathBuf> {
        let ending = format!("Z-{id}.{JOURNAL_EXTENSION}");
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut named =
            entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(&ending));
        named.find_map(|entry| Some(entry.path()).filter(|path| path.is_file()))
    }

    /// Such as `battleship-20260131T184500Z-k7m2p9xq.jsonl`.
    pub(super) fn journal_path(&self, header: &Header) -> PathBuf {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let now = now.replace(['-', ':'], "");
        self.path.join(format!("{}-{now}-{}.{JOURNAL_EXTENSION}", header.game, header.id))
    }
}

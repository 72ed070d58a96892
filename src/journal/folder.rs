use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::ProjectDirs;

use super::{Header, JournalError, MatchId};

const LOCAL: &str = "logs";
const JOURNAL_EXTENSION: &str = "jsonl";

/// Options for a file that only its owner may read, since it holds secrets.
pub fn private_file() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The folder for journals, tokens and diagnostics. It is created with its first file.
#[derive(Clone, Debug)]
pub struct LogFolder(PathBuf);

impl LogFolder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// `./logs` where that exists, then the user's data folder. New files go in the first.
    pub fn defaults() -> Vec<Self> {
        let data = ProjectDirs::from("", "", "playhouse").map(|dirs| dirs.data_dir().join(LOCAL));
        let local = (Path::new(LOCAL).is_dir() || data.is_none()).then(|| LOCAL.into());
        local.into_iter().chain(data).map(Self).collect()
    }

    pub fn names_a_journal(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == JOURNAL_EXTENSION)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Opens `path`, a file in this folder.
    pub fn open(&self, path: &Path, options: &OpenOptions) -> Result<File, JournalError> {
        let opened = options.open(path).or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                fs::create_dir_all(&self.0).and_then(|()| options.open(path))
            }
            _ => Err(error),
        });
        opened.map_err(JournalError::writing(path))
    }

    /// Makes sure that a file can be written here.
    pub fn check_writable(&self) -> Result<(), JournalError> {
        let path = self.0.join(format!("{}.probe", MatchId::draw()));
        let written =
            self.open(&path, private_file().write(true).create_new(true))?.write_all(b"\n");
        fs::remove_file(&path).and(written).map_err(JournalError::writing(&self.0))
    }

    /// Flushes every file to disk. For thousands of journals this is much faster than one by one.
    pub fn sync(&self) -> Result<(), JournalError> {
        #[cfg(target_os = "linux")]
        let synced = File::open(&self.0).and_then(|folder| Ok(rustix::fs::syncfs(folder)?));
        #[cfg(not(target_os = "linux"))]
        let synced = (self.journals().iter())
            .try_for_each(|(_, path)| File::options().append(true).open(path)?.sync_data());
        synced.map_err(JournalError::writing(&self.0))
    }

    /// The files with this extension, each with the time of its last change.
    pub fn files(&self, extension: &str) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.path().extension().is_some_and(|found| found == extension))
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect()
    }

    pub fn journals(&self) -> Vec<(SystemTime, PathBuf)> {
        self.files(JOURNAL_EXTENSION)
    }

    /// Such as `battleship-20260131T184500Z-k7m2p9xq.jsonl`.
    pub(super) fn journal_path(&self, header: &Header) -> PathBuf {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let now = now.replace(['-', ':'], "");
        self.0.join(format!("{}-{now}-{}.{JOURNAL_EXTENSION}", header.game, header.id))
    }
}

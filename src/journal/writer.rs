use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{
    Header, JournalError, LogFolder, ParsedJournal, Record, SeatRecord, WriteQuota, private_file,
};

/// How far a line is flushed before it is published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// To the operating system, so it survives a crash of the program.
    System,
    /// To the disk, so it survives a power cut too.
    Disk,
}

/// A journal that is open for writing, and locked until it is dropped.
#[derive(Debug)]
pub struct Journal {
    /// None for a journal that stays in memory.
    file: Option<(PathBuf, File)>,
    durability: Durability,
    /// Lines that the next commit writes, in one system call.
    unwritten: Vec<u8>,
    /// The offset of an incomplete last line. It is truncated only on the next write.
    torn_at: Option<u64>,
    quota: Option<WriteQuota>,
}

impl Journal {
    /// Creates a journal with the header and the seats. On failure, no file is left behind.
    pub fn create(
        folder: &LogFolder,
        header: Header,
        seats: &[SeatRecord],
    ) -> Result<Self, JournalError> {
        let path = folder.journal_path(&header);
        let file = folder.open(&path, private_file().append(true).create_new(true))?;
        let mut journal = Self::with_file(Some((path.clone(), lock(&path, file)?)));
        journal.unwritten = Self::in_memory(header, seats).unwritten;
        if let Err(error) = journal.commit() {
            journal.discard();
            return Err(error);
        }
        // Free the buffer: the header is much longer than later lines, and thousands of journals
        // may be open.
        journal.unwritten = Vec::new();
        Ok(journal)
    }

    /// A journal with no file. [`close`](Self::close) returns its lines.
    pub fn in_memory(header: Header, seats: &[SeatRecord]) -> Self {
        let mut journal = Self::with_file(None);
        journal.add(&Record::<&str>::Header(Box::new(header)));
        journal.add_seats(seats);
        journal
    }

    fn with_file(file: Option<(PathBuf, File)>) -> Self {
        Self {
            file,
            durability: Durability::System,
            unwritten: Vec::new(),
            torn_at: None,
            quota: None,
        }
    }

    /// Opens a journal for appending. The file does not change before the first commit.
    pub fn reopen(path: &Path) -> Result<(Self, ParsedJournal), JournalError> {
        let length = path.metadata().map_err(JournalError::reading(path))?.len();
        let file = File::options().read(true).write(true).open(path);
        let file = lock(path, file.map_err(JournalError::writing(path))?)?;
        let contents = ParsedJournal::parse(path, &file)?;
        let torn_at = Some(contents.complete_bytes).filter(|&whole| whole != length);
        Ok((Self { torn_at, ..Self::with_file(Some((path.into(), file))) }, contents))
    }

    #[must_use]
    pub fn with_durability(self, durability: Durability) -> Self {
        // A new file survives a power cut only once its folder is synced. Not every system supports
        // that.
        if let (Durability::Disk, Some(folder)) = (durability, self.path().and_then(Path::parent)) {
            File::open(folder).and_then(|folder| folder.sync_all()).ok();
        }
        Self { durability, ..self }
    }

    /// What is written already counts against `quota` too.
    #[must_use]
    pub fn with_quota(self, mut quota: WriteQuota) -> Self {
        let written = self.file.as_ref().and_then(|(_, file)| file.metadata().ok());
        quota.charge(written.map_or(0, |file| file.len() as usize)).ok();
        Self { quota: Some(quota), ..self }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Adds a line for the next [`commit`](Self::commit).
    pub fn add(&mut self, record: &Record<impl Display>) {
        serde_json::to_writer(&mut self.unwritten, record).expect("records have only string keys");
        self.unwritten.push(b'\n');
    }

    pub fn add_seats<'a>(&mut self, seats: impl IntoIterator<Item = &'a SeatRecord>) {
        for seat in seats {
            self.add(&Record::<&str>::Seat(Box::new(seat.clone())));
        }
    }

    /// Writes the added lines. After a failure the file may end in an incomplete line, so the
    /// journal must be dropped.
    pub fn commit(&mut self) -> Result<(), JournalError> {
        let Some((path, file)) = self.file.as_mut().filter(|_| !self.unwritten.is_empty()) else {
            return Ok(());
        };
        if let Some(quota) = &mut self.quota {
            quota.charge(self.unwritten.len()).map_err(JournalError::writing(path))?;
        }
        let cut = self.torn_at.take().map_or(Ok(()), |length| {
            file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0))).map(drop)
        });
        cut.and_then(|()| file.write_all(&self.unwritten)).map_err(JournalError::writing(path))?;
        self.unwritten.clear();
        match self.durability {
            Durability::System => Ok(()),
            Durability::Disk => self.sync(),
        }
    }

    /// Blocks until all committed lines are on disk.
    pub fn sync(&mut self) -> Result<(), JournalError> {
        let Some((path, file)) = &self.file else { return Ok(()) };
        file.sync_data().map_err(JournalError::writing(path))
    }

    /// Closes the journal, and returns its lines if it is in memory.
    pub fn close(self) -> Option<String> {
        self.file.is_none().then(|| String::from_utf8_lossy(&self.unwritten).into_owned())
    }

    /// Deletes the journal of a match in which nothing was played.
    pub fn discard(self) {
        if let Some(path) = self.path() {
            fs::remove_file(path).ok();
        }
    }
}

/// Locks a file until it is closed.
pub fn lock(path: &Path, file: File) -> Result<File, JournalError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(JournalError::Locked { path: path.into() }),
        // Carry on without a lock if the file system does not support them.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::failures::Failures;
use super::live_file::{LiveFile, sync_folder_of};
use super::output_budget::OutputBudget;
use super::{
    AgentOutput, Header, JournalError, LogFolder, ParsedJournal, Record, SeatRecord, Synced,
    Syncer, WriteQuota, open_locked, private_file,
};
use crate::model::Seat;

/// The buffer that a journal keeps between commits: enough for a usual move, since thousands of
/// journals may be open.
const KEPT_BYTES: usize = 80;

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
    file: Option<LiveFile>,
    /// Without one, no sync is ever due.
    schedule: Option<SyncSchedule>,
    /// Lines that the next commit writes, in one system call.
    unwritten: Vec<u8>,
    /// The length of the complete lines in the file.
    length: u64,
    /// Whether an incomplete line follows them. It is truncated only on the next write.
    is_torn: bool,
    failures: Failures,
    quota: Option<WriteQuota>,
    output_budget: OutputBudget,
}

/// When a journal is synced, and by whom.
#[derive(Debug)]
struct SyncSchedule {
    syncer: Syncer,
    durability: Durability,
    /// Whether it must be synced before anything more is published.
    is_due: bool,
}

/// What is left of a journal once it is closed.
#[derive(Default)]
pub struct Recording {
    /// None if it has no file, or if that was lost.
    pub path: Option<PathBuf>,
    /// Its lines, if it was kept in memory.
    pub transcript: Option<String>,
}

impl Journal {
    /// Creates a journal with the header and the seats. On failure, no file is left behind.
    pub fn create(
        folder: &LogFolder,
        header: Header,
        seats: &[SeatRecord],
    ) -> Result<Self, JournalError> {
        let file = folder.create_locked(folder.journal_path(&header), &mut appending())?;
        let mut journal = Self::with_file(Some(file), folder.failures.clone());
        journal.unwritten = Self::in_memory(header, seats).unwritten;
        if let Err(error) = journal.commit() {
            journal.discard();
            return Err(error);
        }
        Ok(journal)
    }

    /// A journal with no file. [`close`](Self::close) returns its lines.
    pub fn in_memory(header: Header, seats: &[SeatRecord]) -> Self {
        let mut journal = Self::with_file(None, Failures::default());
        journal.add(&Record::<&str>::Header(Box::new(header)));
        journal.add_seats(seats);
        journal
    }

    fn with_file(file: Option<LiveFile>, failures: Failures) -> Self {
        Self {
            file,
            schedule: None,
            unwritten: Vec::new(),
            length: 0,
            is_torn: false,
            failures,
            quota: None,
            output_budget: OutputBudget::default(),
        }
    }

    /// Opens a journal for appending. The file does not change before the first commit.
    pub fn reopen(path: &Path) -> Result<(Self, ParsedJournal), JournalError> {
        Self::reopen_with(path, Failures::default())
    }

    pub(super) fn reopen_with(
        path: &Path,
        failures: Failures,
    ) -> Result<(Self, ParsedJournal), JournalError> {
        if !path.metadata().map_err(JournalError::reading(path))?.is_file() {
            return Err(JournalError::NotPlain { path: path.into() });
        }
        let mut file = open_locked(&appending(), path).map_err(JournalError::locking(path))?;
        let contents = ParsedJournal::parse(path, &file)?;
        let length = contents.complete_bytes;
        let is_torn = file.stream_position().map_err(JournalError::reading(path))? != length;
        let file = Some(LiveFile::new(path.into(), file));
        let output_budget = OutputBudget::after(&contents);
        Ok((Self { length, is_torn, output_budget, ..Self::with_file(file, failures) }, contents))
    }

    /// It has no effect on a journal in memory.
    #[must_use]
    pub fn with_syncer(self, syncer: Syncer, durability: Durability) -> Self {
        let schedule = SyncSchedule { syncer, durability, is_due: durability == Durability::Disk };
        Self { schedule: self.file.is_some().then_some(schedule), ..self }
    }

    /// What is written already counts against `quota` too.
    #[must_use]
    pub fn with_quota(self, mut quota: WriteQuota) -> Self {
        quota.charge(self.length as usize).ok();
        Self { quota: Some(quota), ..self }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// Adds a line for the next [`commit`](Self::commit).
    pub fn add(&mut self, record: &Record<impl Display>) {
        serde_json::to_writer(&mut self.unwritten, record).expect("records have only string keys");
        self.unwritten.push(b'\n');
    }

    /// The part of `output` that this journal has room for. It counts as written.
    pub fn fit(&mut self, seat: Seat, output: AgentOutput) -> AgentOutput {
        if output.is_empty() { output } else { self.output_budget.spend(seat, output) }
    }

    pub fn add_seats<'a>(&mut self, seats: impl IntoIterator<Item = &'a SeatRecord>) {
        for seat in seats {
            self.add(&Record::<&str>::Seat(Box::new(seat.clone())));
        }
    }

    /// Writes the added lines. After a failure the file may end in an incomplete line, so the
    /// journal must be dropped.
    pub fn commit(&mut self) -> Result<(), JournalError> {
        let Some(LiveFile { path, file, .. }) = &mut self.file else { return Ok(()) };
        if self.unwritten.is_empty() {
            return Ok(());
        }
        if let Some(quota) = &mut self.quota {
            quota
                .charge(self.unwritten.len())
                .map_err(|source| JournalError::Quota { path: path.clone(), source })?;
        }
        let mut write = || {
            if std::mem::take(&mut self.is_torn) {
                file.set_len(self.length)?;
                file.seek(SeekFrom::End(0))?;
            }
            file.write_all(&self.unwritten)
        };
        write().map_err(JournalError::writing(path)).inspect_err(|it| self.note_failure(it))?;
        self.length += self.unwritten.len() as u64;
        self.unwritten.clear();
        self.unwritten.shrink_to(KEPT_BYTES);
        if let Some(schedule) = &mut self.schedule {
            schedule.is_due |= schedule.durability == Durability::Disk;
        }
        Ok(())
    }

    /// Makes a sync due, whatever the durability.
    pub fn request_sync(&mut self) {
        if let Some(schedule) = &mut self.schedule {
            schedule.is_due = true;
        }
    }

    pub fn is_sync_due(&self) -> bool {
        self.schedule.as_ref().is_some_and(|schedule| schedule.is_due)
    }

    /// If a sync is due, resolves once all committed lines are on disk, under the journal's path.
    /// After a failure the journal must only be closed.
    pub async fn sync(mut self) -> Synced {
        let Some(schedule) = self.schedule.as_mut().filter(|it| it.is_due) else {
            return (self, Ok(()));
        };
        schedule.is_due = false;
        schedule.syncer.clone().sync(self).await
    }

    /// Its file, which is whole and under its path.
    pub(super) fn file_to_sync(&mut self) -> Result<&mut LiveFile, JournalError> {
        self.check_length()?;
        let file = self.file.as_mut().expect("only a journal with a file has a syncer");
        file.restore()?;
        Ok(file)
    }

    pub(super) fn note_failure(&self, error: &JournalError) {
        if matches!(error, JournalError::Write { .. }) {
            self.failures.add_write(error);
        }
    }

    fn check_length(&self) -> Result<(), JournalError> {
        let Some(LiveFile { path, file, .. }) = &self.file else { return Ok(()) };
        if file.metadata().map_err(JournalError::writing(path))?.len() < self.length {
            return Err(JournalError::Truncated { path: path.clone() });
        }
        Ok(())
    }

    /// Makes sure that the file is under its path, without waiting for the disk. If it is lost, the
    /// [final sync](Self::final_sync) fails, or else [that of its folder](LogFolder::sync).
    pub fn close(mut self) -> Recording {
        let checked = self.check_length();
        let Some(file) = &mut self.file else {
            let transcript = Some(String::from_utf8_lossy(&self.unwritten).into_owned());
            return Recording { path: None, transcript };
        };
        if let Err(error) = checked.and_then(|()| file.restore()) {
            self.failures.add_loss(error);
            return Recording::default();
        }
        Recording { path: self.file.map(|file| file.path), transcript: None }
    }

    /// A function that blocks until the journal is on disk. Call it once the journal is closed, and
    /// not on a match's thread.
    pub fn final_sync(&self) -> impl FnOnce() -> Result<(), JournalError> + use<> {
        let (path, failures) = (self.path().map(PathBuf::from), self.failures.clone());
        move || {
            failures.check_losses()?;
            let Some(path) = path else { return Ok(()) };
            let synced = File::options().write(true).open(&path).and_then(|file| file.sync_data());
            sync_folder_of(&path);
            synced.map_err(JournalError::writing(&path))
        }
    }

    /// Deletes the journal of a match in which nothing was played.
    pub fn discard(self) {
        if let Some(path) = self.path() {
            fs::remove_file(path).ok();
        }
    }
}

/// Windows cannot truncate a file that is open for appending. There the lock keeps other writers
/// out, so the end stays where the last write left it.
fn appending() -> OpenOptions {
    let mut options = private_file();
    options.read(true).write(true).append(cfg!(unix));
    options
}

//! The folder while a run adds to it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::matches_table::MatchesTable;
use super::progress::ProgressLog;
use super::running::RunningFile;
use super::tournament_file::write_tournament;
use super::{
    ArchiveError, JOURNALS, MATCHES, PROGRESS, REPORT, STANDINGS, TOURNAMENT, at, journal_name,
    read_tournament,
};
use crate::arena::files::{Readers, create_public_folder, replace, sync_all};
use crate::arena::report::Summary;
use crate::arena::schedule::Draw;
use crate::arena::version::RecoveryData;
use crate::arena::{History, Sample, Tournament};
use crate::journal::private_file;

/// A folder that no other run can use, and in which no result has been written yet.
pub struct LockedFolder {
    folder: PathBuf,
    progress: ProgressLog,
}

impl LockedFolder {
    /// Makes the folder if it is missing, and gives the tournament that it holds.
    pub fn lock(folder: &Path) -> Result<(Self, Option<Tournament>), ArchiveError> {
        create_public_folder(folder).map_err(at(folder))?;
        let progress = ProgressLog::lock(folder)?;
        Ok((Self { folder: folder.into(), progress }, read_tournament(folder)?))
    }

    /// Adds the saved samples to `history`. If they are damaged, nothing is changed.
    pub fn open(
        self,
        tournament: &Tournament,
        draw: &Draw,
        history: &mut History,
    ) -> Result<Archive, ArchiveError> {
        let Self { folder, mut progress } = self;
        progress.load(tournament, draw, history)?;
        write_tournament(&folder, tournament)?;
        fs::create_dir_all(folder.join(JOURNALS)).map_err(at(&folder))?;
        let matches = MatchesTable::write(&folder, tournament, draw, history);
        let matches = matches.map_err(at(&folder.join(MATCHES)))?;
        let running = RunningFile::new(&folder);
        Ok(Archive { folder, progress, matches, running, unsynced: Vec::new() })
    }
}

pub struct Archive {
    folder: PathBuf,
    progress: ProgressLog,
    matches: MatchesTable,
    running: RunningFile,
    /// The journals since the last commit.
    unsynced: Vec<PathBuf>,
}

impl Archive {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// New entries must be saved before any of their samples is added.
    pub fn save_tournament(&mut self, tournament: &Tournament) -> Result<(), ArchiveError> {
        self.matches.add_agents(tournament);
        write_tournament(&self.folder, tournament)
    }

    /// These programs may run from now on, and no others.
    pub fn set_running(&self, programs: &[RecoveryData]) -> Result<(), ArchiveError> {
        self.running.write(programs).map_err(at(&self.folder))
    }

    /// Takes the sample's journals out of it. A later run counts it only after a [`Self::commit`].
    pub fn add(&mut self, draw: &Draw, sample: &mut Sample) -> Result<(), ArchiveError> {
        for (&number, played) in sample.numbers.iter().zip(&mut sample.matches) {
            let path = self.folder.join(journal_name(number));
            let journal = played.journal.take().unwrap_or_default();
            let file = private_file().write(true).create(true).truncate(true).open(&path);
            file.and_then(|mut file| file.write_all(journal.as_bytes())).map_err(at(&path))?;
            self.unsynced.push(path);
        }
        self.matches.add(draw, sample).map_err(at(&self.folder))?;
        self.progress.add(sample).map_err(at(&self.folder))
    }

    /// Records the samples that were added. After an error no more may be added.
    pub fn commit(&mut self) -> Result<(), ArchiveError> {
        self.running.touch();
        if !self.progress.has_pending() {
            return Ok(());
        }
        self.write_pending().inspect_err(|_| self.progress.discard_pending())
    }

    fn write_pending(&mut self) -> Result<(), ArchiveError> {
        // Writing to an open file that has been deleted would succeed.
        for path in [TOURNAMENT, PROGRESS, MATCHES].map(|name| self.folder.join(name)) {
            path.metadata().map_err(at(&path))?;
        }
        sync_all(&self.folder.join(JOURNALS), &std::mem::take(&mut self.unsynced))
            .and_then(|()| self.progress.commit())
            .and_then(|()| self.matches.flush())
            .map_err(at(&self.folder))
    }

    /// Writes the standings and the report, and gives the report's path.
    pub fn write_reports(&self, summary: &Summary<'_>) -> Result<PathBuf, ArchiveError> {
        for (name, text) in [(STANDINGS, summary.standings_csv()), (REPORT, summary.html())] {
            let path = self.folder.join(name);
            replace(&path, Readers::All, text.as_bytes()).map_err(at(&path))?;
        }
        Ok(self.folder.join(REPORT))
    }
}

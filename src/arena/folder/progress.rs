//! `progress.log`: a line of JSON for each sample, in the order in which they were counted.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{ArchiveError, PROGRESS, at};
use crate::arena::job::Played;
use crate::arena::schedule::{Draw, Set};
use crate::arena::{History, Sample, Tournament};
use crate::journal::{JournalError, open_locked, private_file};

/// Its lock keeps other runs out of the folder.
pub struct ProgressLog {
    path: PathBuf,
    file: File,
    /// The lines since the last commit.
    pending: Vec<u8>,
}

/// A line of format 1 has `set`, and one of format 2 has `agents` and `numbers`. A folder that has
/// been migrated holds both.
#[derive(Deserialize)]
struct Line {
    set: Option<usize>,
    agents: Option<Set>,
    numbers: Option<Vec<u64>>,
    round: u32,
    matches: Vec<Played>,
}

impl Line {
    fn into_sample(self, draw: &Draw) -> Option<Sample> {
        let Self { set, agents, numbers, round, matches } = self;
        let agents = agents.or_else(|| draw.first_set(set?, matches.len()))?;
        let numbers = numbers.or_else(|| draw.first_numbers(&agents, round))?;
        Some(Sample { agents, round, numbers, matches })
    }
}

impl ProgressLog {
    pub fn lock(folder: &Path) -> Result<Self, ArchiveError> {
        let path = folder.join(PROGRESS);
        let file = open_locked(private_file().read(true).write(true).create(true), &path);
        let file = file.map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => JournalError::Locked { path: path.clone() }.into(),
            _ => at(&path)(error),
        })?;
        Ok(Self { path, file, pending: Vec::new() })
    }

    pub fn load(
        &mut self,
        tournament: &Tournament,
        draw: &Draw,
        history: &mut History,
    ) -> Result<(), ArchiveError> {
        let path = &self.path;
        let mut lines = BufReader::new(&self.file);
        let (mut line, mut number, mut whole_bytes) = (Vec::new(), 0, 0);
        while lines.read_until(b'\n', &mut line).map_err(at(path))? > 0 && line.ends_with(b"\n") {
            number += 1;
            let sample =
                serde_json::from_slice(&line).ok().and_then(|it: Line| it.into_sample(draw));
            let sample = sample.filter(|sample| history.expects(sample, tournament, draw));
            history.add(sample.ok_or_else(|| JournalError::Damaged {
                path: path.clone(),
                line: number,
                problem: "it is not the next result of this tournament".into(),
            })?);
            whole_bytes += line.len() as u64;
            line.clear();
        }
        // A last line with no newline was cut short, and its matches are played again.
        let cut = self.file.set_len(whole_bytes).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map(drop).map_err(at(path))
    }

    pub fn add(&mut self, sample: &Sample) -> io::Result<()> {
        self.pending.extend(serde_json::to_vec(sample)?);
        self.pending.push(b'\n');
        Ok(())
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn commit(&mut self) -> io::Result<()> {
        self.file.write_all(&std::mem::take(&mut self.pending))?;
        self.file.sync_data()
    }

    /// After a failure, so that no line is written whose journals may be missing.
    pub fn discard_pending(&mut self) {
        self.pending.clear();
    }
}

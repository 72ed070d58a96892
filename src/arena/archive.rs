//! A tournament's folder. `progress.log` is its record: a line for each sample, written once that
//! sample's journals are on the disk. The tables and the report are made from it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::files::{draft_of, replace, sync_all};
use super::job::Sample;
use super::report::{Summary, csv_text};
use super::{Schedule, Scoreboard, Tournament};
use crate::journal::{JournalError, lock, private_file};

const TOURNAMENT: &str = "tournament.json";
const PROGRESS: &str = "progress.log";
const MATCHES: &str = "matches.csv";
const STANDINGS: &str = "standings.csv";
const REPORT: &str = "report.html";
const JOURNALS: &str = "journals";
const FORMAT: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{0}; fix that, or choose another folder with --out")]
    Conflict(String),
    #[error(
        "cannot use {path}: {source}; free some disk space or allow writing, or choose another --out"
    )]
    Io { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Journal(#[from] JournalError),
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> ArchiveError {
    |source| ArchiveError::Io { path: path.into(), source }
}

/// Relative to the folder.
pub fn journal_name(number: u64) -> String {
    format!("{JOURNALS}/{number:06}.jsonl")
}

pub struct Archive {
    folder: PathBuf,
    progress: File,
    matches: csv::Writer<File>,
    pending: Pending,
}

/// The samples since the last commit.
#[derive(Default)]
struct Pending {
    journals: Vec<PathBuf>,
    lines: String,
}

impl Archive {
    /// The tournament that a folder holds, if it holds one.
    pub fn tournament_in(folder: &Path) -> Result<Option<Tournament>, ArchiveError> {
        let path = folder.join(TOURNAMENT);
        let foreign = |name: &str| {
            ArchiveError::Conflict(format!(
                "{} holds a {name} that is not this playhouse's",
                folder.display()
            ))
        };
        // Opening a FIFO would block.
        let is_special = |name: &&str| folder.join(name).metadata().is_ok_and(|it| !it.is_file());
        if let Some(name) = [TOURNAMENT, PROGRESS].into_iter().find(is_special) {
            return Err(foreign(name));
        }
        let saved = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(at(&path))?,
        };
        let saved = serde_json::from_slice::<serde_json::Value>(&saved);
        // A start that failed may have left a part of this file, and an empty record.
        if saved.as_ref().is_err_and(serde_json::Error::is_eof) {
            let is_used = |name: &&str| {
                folder.join(name).metadata().is_ok_and(|it| *name != PROGRESS || it.len() > 0)
            };
            let other = [PROGRESS, MATCHES, STANDINGS, REPORT, JOURNALS].into_iter().find(is_used);
            let blamed = other.map(|name| if path.exists() { TOURNAMENT } else { name });
            return blamed.map_or(Ok(None), |name| Err(foreign(name)));
        }
        let saved = saved
            .ok()
            .filter(|saved| saved["format"] == FORMAT)
            .and_then(|saved| serde_json::from_value(saved).ok());
        saved.map(Some).ok_or_else(|| foreign(TOURNAMENT))
    }

    /// Opens or makes the folder, and counts what it holds already.
    pub fn open(
        folder: &Path,
        schedule: &Schedule,
        scoreboard: &mut Scoreboard,
    ) -> Result<Self, ArchiveError> {
        // The lock comes first, so that two runs cannot both take a new folder.
        fs::create_dir_all(folder).map_err(at(folder))?;
        let path = folder.join(PROGRESS);
        let progress =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let progress = lock(&path, progress.map_err(at(&path))?)?;
        match Self::tournament_in(folder)?.map(|saved| saved.difference(&schedule.tournament)) {
            Some(None) => {}
            Some(Some(what)) => {
                let why = format!(
                    "{} holds a different tournament: it differs in its {what}",
                    folder.display()
                );
                return Err(ArchiveError::Conflict(why));
            }
            None => {
                let mut saved = json!(schedule.tournament);
                saved["format"] = FORMAT.into();
                let path = folder.join(TOURNAMENT);
                replace(&path, private_file(), &format!("{saved:#}\n")).map_err(at(&path))?;
            }
        }
        fs::create_dir_all(folder.join(JOURNALS)).map_err(at(folder))?;
        // The old table stays until the record is known to be valid.
        let table = folder.join(MATCHES);
        let draft = draft_of(&table);
        let matches = csv::Writer::from_writer(File::create(&draft).map_err(at(&draft))?);
        let mut archive =
            Self { folder: folder.into(), progress, matches, pending: Pending::default() };
        (archive.write_headings(schedule.tournament.players).map_err(at(&draft)))
            .and_then(|()| archive.load_progress(&path, schedule, scoreboard))
            .and_then(|()| archive.matches.flush().map_err(at(&draft)))
            .and_then(|()| fs::rename(&draft, &table).map_err(at(&table)))
            .inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(archive)
    }

    fn load_progress(
        &mut self,
        path: &Path,
        schedule: &Schedule,
        scoreboard: &mut Scoreboard,
    ) -> Result<(), ArchiveError> {
        let mut lines = BufReader::new(self.progress.try_clone().map_err(at(path))?);
        let (mut line, mut number, mut whole_bytes) = (Vec::new(), 0, 0);
        while lines.read_until(b'\n', &mut line).map_err(at(path))? > 0 && line.ends_with(b"\n") {
            number += 1;
            let sample = serde_json::from_slice(&line)
                .ok()
                .filter(|sample| scoreboard.expects(schedule, sample));
            let problem = "it is not the next result of this tournament".into();
            let sample =
                sample.ok_or(JournalError::Damaged { path: path.into(), line: number, problem })?;
            self.write_rows(schedule, &sample).map_err(at(&self.folder))?;
            scoreboard.add(schedule, &sample);
            whole_bytes += std::mem::take(&mut line).len() as u64;
        }
        // A last line with no newline was cut short, and its matches are played again.
        self.progress
            .set_len(whole_bytes)
            .and_then(|()| self.progress.seek(SeekFrom::End(0)))
            .map(drop)
            .map_err(at(path))
    }

    /// Takes the sample's journals out of it. A later run counts it only after a [`Self::commit`].
    pub(super) fn add(
        &mut self,
        schedule: &Schedule,
        sample: &mut Sample,
    ) -> Result<(), ArchiveError> {
        for (seating, played) in sample.matches.iter_mut().enumerate() {
            let name = journal_name(schedule.number(sample.set, sample.round, seating));
            let path = self.folder.join(name);
            write_private(&path, &played.journal.take().unwrap_or_default())?;
            self.pending.journals.push(path);
        }
        self.write_rows(schedule, sample).map_err(at(&self.folder))?;
        self.pending.lines += &format!("{}\n", json!(sample));
        Ok(())
    }

    /// Records the samples that were added. After an error no more may be added.
    pub(super) fn commit(&mut self) -> Result<(), ArchiveError> {
        let Pending { journals, lines } = std::mem::take(&mut self.pending);
        if lines.is_empty() {
            return Ok(());
        }
        // Writing to an open file that has been deleted would succeed.
        for path in [TOURNAMENT, PROGRESS, MATCHES].map(|name| self.folder.join(name)) {
            path.metadata().map_err(at(&path))?;
        }
        sync_all(&self.folder.join(JOURNALS), &journals)
            .and_then(|()| self.progress.write_all(lines.as_bytes()))
            .and_then(|()| self.progress.sync_data())
            .and_then(|()| self.matches.flush())
            .map_err(at(&self.folder))
    }

    /// Writes the standings and the report, and gives the report's path.
    pub fn finish(mut self, summary: &Summary<'_>) -> Result<PathBuf, ArchiveError> {
        self.commit()?;
        let (standings, report) = (self.folder.join(STANDINGS), self.folder.join(REPORT));
        replace(&standings, File::options(), &summary.standings_csv()).map_err(at(&standings))?;
        replace(&report, File::options(), &summary.html()).map_err(at(&report))?;
        Ok(report)
    }

    fn write_headings(&mut self, players: usize) -> io::Result<()> {
        let of_seat = |seat| {
            ["agent", "result", "rank", "score", "forfeit"].map(|what| format!("{what}_{seat}"))
        };
        let general = ["match", "seed", "actions", "journal"].map(String::from);
        Ok(self.matches.write_record(general.into_iter().chain((0..players).flat_map(of_seat)))?)
    }

    fn write_rows(&mut self, schedule: &Schedule, sample: &Sample) -> io::Result<()> {
        let seed = schedule.seed(sample.set, sample.round).0;
        for (seating, played) in sample.matches.iter().enumerate() {
            let number = schedule.number(sample.set, sample.round, seating);
            let mut row = vec![
                number.to_string(),
                seed.to_string(),
                played.actions.to_string(),
                journal_name(number),
            ];
            let mut entries = played.outcome.iter().flat_map(|outcome| outcome.seats());
            for agent in schedule.seated(sample.set, seating) {
                row.push(csv_text(schedule.tournament.agents[agent].name.as_str()).into_owned());
                row.extend(entries.next().map_or_else(Default::default, |(_, entry)| {
                    let result =
                        json!(entry.standing.result).as_str().unwrap_or_default().to_owned();
                    let forfeit = entry.forfeit.map_or("", |cause| cause.name()).to_owned();
                    [
                        result,
                        entry.standing.rank.to_string(),
                        entry.standing.score.to_string(),
                        forfeit,
                    ]
                }));
            }
            self.matches.write_record(row)?;
        }
        Ok(())
    }
}

fn write_private(path: &Path, text: &str) -> Result<(), ArchiveError> {
    let file = private_file().write(true).create(true).truncate(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(at(path))
}

//! What may be shown to others: the report, `standings.csv` and the site.

mod paths;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use paths::PathFilter;

use super::report::ForfeitGroup;
use super::{Skipped, Tournament};
use crate::config::ArenaConfig;
use crate::journal::{ParsedJournal, Record};
use crate::model::OutputLevel;

/// Takes out the organiser's paths, and the agents' output beyond a level.
#[derive(Clone)]
pub struct Redaction {
    pub level: OutputLevel,
    paths: PathFilter,
}

impl Redaction {
    pub fn new(config: &ArenaConfig) -> Self {
        let named = config.agents.iter().map(|seat| seat.base.join(seat.player.value.trim()));
        let given = config.hand_ins.folders.iter().chain(&config.out).cloned();
        let given = given.chain(named.filter_map(|path| Some(path.parent()?.into()))).collect_vec();
        let absolute = given.iter().filter_map(|folder| folder.canonicalize().ok());
        let own = [std::env::current_dir().ok(), std::env::home_dir()].into_iter().flatten();
        let dotted = given.iter().map(|folder| Path::new(".").join(folder));
        let folders = given.iter().cloned().chain(dotted).chain(absolute).chain(own);
        Self { level: config.site.output, paths: PathFilter::default().with(folders) }
    }

    pub fn text(&self, text: &str) -> String {
        self.paths.apply(text)
    }

    pub(super) fn forfeit(&self, group: &ForfeitGroup) -> ForfeitGroup {
        let reason = if self.level == OutputLevel::All { &group.reason } else { "" };
        ForfeitGroup { reason: self.text(reason), ..group.clone() }
    }

    /// A reason can quote the hand-in's files and output.
    pub(super) fn skipped(&self, skipped: &Skipped, tournament: &Tournament) -> Skipped {
        let reason = if self.level == OutputLevel::All {
            self.text(&skipped.reason)
        } else if tournament.withdrawn.iter().any(|it| it.agent.name == skipped.name) {
            "withdrawn, since it lost its first matches on time".into()
        } else {
            "it could not be started; `playhouse check` on it says why".into()
        };
        Skipped { name: skipped.name.clone(), reason }
    }

    pub fn journal(&self, journal: &mut ParsedJournal) {
        // The agent may have played in a folder that has moved since, or on a worker.
        let folder = |(_, record): &(usize, Record)| match record {
            Record::Seat(seat) => seat.folder.clone(),
            _ => None::<PathBuf>,
        };
        let paths = self.paths.clone().with(journal.records.iter().filter_map(folder));
        journal.limit_output(self.level);
        for text in journal.records.iter_mut().flat_map(|(_, record)| record.output_mut()) {
            *text = paths.apply(text);
        }
    }
}

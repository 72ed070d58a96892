use std::io;

use super::disk_budget::DiskBudget;
use crate::config::Limits;
use crate::engine::PreparedMatch;
use crate::journal::{Durability, Hosting, Journal, JournalError, LogFolder, Syncer};
use crate::runtime::Metrics;

/// Where a server keeps its matches.
pub struct JournalStore {
    pub folder: LogFolder,
    pub budget: DiskBudget,
    /// For each journal's header.
    hosting: Hosting,
    /// Present if actions wait for the disk.
    syncer: Option<Syncer>,
}

impl JournalStore {
    pub fn new(
        folder: LogFolder,
        hosting: Hosting,
        durability: Durability,
        limits: &Limits,
        metrics: Metrics,
    ) -> io::Result<Self> {
        let start_syncer = || Syncer::start(Some(&folder), move |took| metrics.add_sync(took));
        let syncer = (durability == Durability::Disk).then(start_syncer).transpose()?;
        Ok(Self { folder, budget: DiskBudget::new(limits), hosting, syncer })
    }

    pub fn create(&self, prepared: &PreparedMatch) -> Result<Journal, JournalError> {
        let header = prepared.header(self.hosting.clone());
        Ok(self.with_syncer(Journal::create(&self.folder, header, &prepared.seats)?))
    }

    pub fn with_syncer(&self, journal: Journal) -> Journal {
        match self.syncer.clone() {
            Some(syncer) => journal.with_syncer(syncer, Durability::Disk),
            None => journal,
        }
    }

    /// Fails with the reason if journals cannot be written. It waits for the disk.
    #[cfg(feature = "web")]
    pub fn check_health(&self) -> Result<(), String> {
        /// A probe may succeed where a journal's write does not, so that counts for this long.
        const FAILURE_MEMORY: std::time::Duration = std::time::Duration::from_secs(30);

        let durability = if self.syncer.is_some() { Durability::Disk } else { Durability::System };
        self.folder.check_writable(durability).map_err(|error| error.to_string())?;
        if self.budget.is_full() {
            return Err("`limits.journals_mib` is reached; raise it, or delete old journals".into());
        }
        self.folder.failure_within(FAILURE_MEMORY).map_or(Ok(()), Err)
    }
}

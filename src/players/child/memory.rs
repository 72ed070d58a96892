//! The limit is on memory in use, not on address space, of which a JVM reserves far more.

use std::fs;

use procfs::process::{Process, Stat};
use procfs::{FromRead, ProcError};

/// The processes of the whole system at one moment.
pub struct ProcessTable(Vec<Stat>);

impl ProcessTable {
    pub fn read() -> Self {
        // `procfs::process::all_processes` also opens each process's folder, which is slower.
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let is_process =
            |entry: &fs::DirEntry| entry.file_name().to_string_lossy().parse::<u32>().is_ok();
        let read_stat = |entry: fs::DirEntry| Stat::from_file(entry.path().join("stat")).ok();
        Self(entries.filter(is_process).filter_map(read_stat).collect())
    }

    /// Whether the process group uses more than `bytes`. RSS is quick to read, but counts a page
    /// once for each process that shares it, so a group that seems too large is checked by PSS.
    pub fn group_exceeds(&self, group: u32, bytes: u64) -> bool {
        let members = || self.0.iter().filter(|stat| u32::try_from(stat.pgrp) == Ok(group));
        let resident = |stat: &Stat| stat.rss * procfs::page_size();
        let proportional = |stat| proportional_bytes(stat).unwrap_or_else(|| resident(stat));
        members().map(resident).sum::<u64>() > bytes
            && members().map(proportional).sum::<u64>() > bytes
    }
}

/// The process's PSS, in which a shared page is divided among the processes that share it.
/// None if the system does not tell. It is 0 if the process has gone or the host is out of files,
/// since RSS could then condemn an agent that is within its limit.
fn proportional_bytes(stat: &Stat) -> Option<u64> {
    let rollup = match Process::new(stat.pid).map(|process| process.smaps_rollup()) {
        Err(ProcError::NotFound(_) | ProcError::Io(..)) | Ok(Err(ProcError::Io(..))) => {
            return Some(0);
        }
        read => read.ok()?.ok()?,
    };
    rollup.memory_map_rollup.0.first()?.extension.map.get("Pss").copied()
}

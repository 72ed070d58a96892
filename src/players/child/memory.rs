//! The limit is on memory in use, not on address space, of which a JVM reserves far more.

use std::collections::HashMap;
use std::fs;

use itertools::Itertools;
use procfs::process::{Process, Stat};
use procfs::{FromRead, ProcError};

/// The processes of the whole system at one moment, by their parent.
pub struct ProcessTable(HashMap<i32, Vec<Stat>>);

impl ProcessTable {
    pub fn read() -> Self {
        // `procfs::process::all_processes` also opens each process's folder, which is slower.
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let is_process =
            |entry: &fs::DirEntry| entry.file_name().to_string_lossy().parse::<u32>().is_ok();
        let read_stat = |entry: fs::DirEntry| Stat::from_file(entry.path().join("stat")).ok();
        Self(entries.filter(is_process).filter_map(read_stat).into_group_map_by(|stat| stat.ppid))
    }

    pub fn in_group(&self, leader: u32) -> Vec<&Stat> {
        self.0.values().flatten().filter(|stat| u32::try_from(stat.pgrp) == Ok(leader)).collect()
    }

    /// All that descends from the launcher's init, which adopts every orphan in its sandbox.
    pub fn in_sandbox(&self, launcher: u32) -> Vec<&Stat> {
        let children = |parent: i32| self.0.get(&parent).into_iter().flatten();
        let init = children(launcher.cast_signed());
        let mut members: Vec<_> = init.flat_map(|init| children(init.pid)).collect();
        let mut next = 0;
        while let Some(parent) = members.get(next) {
            members.extend(children(parent.pid));
            next += 1;
        }
        members
    }
}

/// Whether the processes use more than `bytes` together. RSS is quick to read, but counts a page
/// once for each process that shares it, so a total that seems too large is checked by PSS.
pub fn exceed(processes: &[&Stat], bytes: u64) -> bool {
    let live: Vec<_> = processes.iter().map(|&stat| live_thread(stat)).collect();
    let members = || live.iter().zip(processes).map(|(live, &stat)| live.as_ref().unwrap_or(stat));
    let resident = |stat: &Stat| stat.rss * procfs::page_size();
    let proportional = |stat| proportional_bytes(stat).unwrap_or_else(|| resident(stat));
    members().map(resident).sum::<u64>() > bytes && members().map(proportional).sum::<u64>() > bytes
}

/// A process whose first thread has ended shows no memory, but its other threads do.
fn live_thread(stat: &Stat) -> Option<Stat> {
    if stat.state != 'Z' || stat.num_threads < 2 {
        return None;
    }
    let threads = Process::new(stat.pid).ok()?.tasks().ok()?;
    threads.flatten().filter_map(|thread| thread.stat().ok()).find(|thread| thread.rss > 0)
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

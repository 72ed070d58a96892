//! The limit is on memory in use, not on address space, of which a JVM reserves far more.

use std::fs;

/// The processes of the whole system at one moment.
pub struct ProcessTable(Vec<Entry>);

struct Entry {
    pid: u32,
    group: u32,
    resident_bytes: u64,
}

impl ProcessTable {
    pub fn read() -> Self {
        let read = |entry: fs::DirEntry| {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // After the name: the group is the 3rd field, and the resident pages are the 22nd.
            let mut fields = stat.rsplit_once(") ")?.1.split(' ');
            let (group, pages) =
                (fields.nth(2)?.parse().ok()?, fields.nth(18)?.parse::<u64>().ok()?);
            Some(Entry { pid, group, resident_bytes: pages * rustix::param::page_size() as u64 })
        };
        Self(fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect())
    }

    /// Resident sizes are quick to read, but count a page once for each process that shares it. So
    /// a group that seems too large is measured again, exactly.
    pub fn group_exceeds(&self, group: u32, bytes: u64) -> bool {
        let members = || self.0.iter().filter(|entry| entry.group == group);
        members().map(|entry| entry.resident_bytes).sum::<u64>() > bytes
            && members()
                .map(|entry| proportional_bytes(entry.pid).unwrap_or(entry.resident_bytes))
                .sum::<u64>()
                > bytes
    }
}

fn proportional_bytes(pid: u32) -> Option<u64> {
    let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let kib = rollup.split_whitespace().skip_while(|word| *word != "Pss:").nth(1)?;
    Some(kib.parse::<u64>().ok()? << 10)
}

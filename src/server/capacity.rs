use super::SocketLimit;
use super::quota::Quota;
use crate::config::Limits;

/// Sockets beyond the limit on links, on which clients can be told that the host is busy.
const SPARE_SOCKETS: usize = 32;
/// Open files that are neither links nor journals: the runtimes', the listeners and the log.
const OTHER_FILES: usize = 24;
const FILES_PER_THREAD: usize = 4;
/// Three pipes and a handle on the process.
const FILES_PER_PROGRAM: usize = 4;

/// How many connections and unfinished matches a host allows.
#[derive(Clone)]
pub struct Capacity {
    pub links: Quota,
    pub matches: Quota,
    pub unattended: Quota,
    /// Counts sockets before their `hello` too, so that one address cannot take the spare ones.
    pub sockets: SocketLimit,
}

impl Capacity {
    pub fn new(limits: &Limits) -> Self {
        Self {
            links: Quota::new("connections", limits.links, limits.links_per_address),
            matches: Quota::new("matches", limits.matches, limits.matches_per_address),
            sockets: SocketLimit::new(
                limits.links + SPARE_SOCKETS,
                limits.links_per_address + SPARE_SOCKETS / 2,
            ),
            unattended: Quota::new(
                "matches of only agents",
                limits.unattended,
                limits.unattended_per_address,
            ),
        }
    }

    /// Lowers `limits` so that a process with this many open files never runs out of them. A match
    /// has one file for its journal, and usually two for its links.
    pub fn fit(limits: &Limits, files: usize, threads: usize, has_journals: bool) -> Limits {
        let files = files.saturating_sub(
            SPARE_SOCKETS
                + OTHER_FILES
                + FILES_PER_THREAD * threads
                + FILES_PER_PROGRAM * limits.programs,
        );
        let matches = if has_journals { limits.matches.min(files / 3) } else { limits.matches };
        let journals = if has_journals { matches } else { 0 };
        Limits { matches, links: limits.links.min(files - journals), ..*limits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixteen_thousand_files_hold_five_thousand_matches() {
        let fitted = Capacity::fit(&Limits::default(), 16_384, 8, true);
        assert!(fitted.matches >= 5000 && fitted.links >= 10_000);
        assert!(fitted.matches + fitted.links + SPARE_SOCKETS + OTHER_FILES < 16_384);
    }
}

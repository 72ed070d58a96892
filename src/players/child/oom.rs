//! Linux kills a process when the system or a container runs out of memory, and says only how often
//! it has done so.

use std::process::ExitStatus;

/// How many processes the system had killed for memory at one moment, if it tells.
#[derive(Clone, Copy)]
pub struct OomKills(Option<i64>);

impl OomKills {
    pub fn count() -> Self {
        #[cfg(target_os = "linux")]
        return Self(procfs::vmstat().ok().and_then(|counters| counters.get("oom_kill").copied()));
        #[cfg(not(target_os = "linux"))]
        Self(None)
    }

    /// Whether a process that started at that moment seems to have been killed so.
    pub fn explain(self, status: ExitStatus) -> bool {
        was_killed(status) && self.0.is_some_and(|then| Self::count().0 > Some(then))
    }
}

/// A shell reports a child that a signal ended as 128 plus the signal's number.
fn was_killed(status: ExitStatus) -> bool {
    const SIGKILL: i32 = 9;
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGKILL) {
        return true;
    }
    status.code() == Some(128 + SIGKILL)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn only_a_kill_while_the_count_rose_is_put_down_to_memory() {
        let (killed, failed) = (ExitStatus::from_raw(9), ExitStatus::from_raw(1 << 8));
        let (lower, higher) = (OomKills(Some(-1)), OomKills(Some(i64::MAX)));
        assert!(lower.explain(killed) && lower.explain(ExitStatus::from_raw(137 << 8)));
        assert!(!lower.explain(failed) && !higher.explain(killed));
        assert!(!OomKills(None).explain(killed));
    }
}

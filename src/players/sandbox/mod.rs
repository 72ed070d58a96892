//! Confines a program with Linux's namespaces and a system call filter. `docs/sandbox.md` lists what
//! it promises.
//!
//! Setting that up between `fork` and `exec` would need `unsafe`, so this binary runs itself twice:
//!
//! ```text
//! host ── launcher ── init ── agent
//!         makes the   process 1 there: builds the file system and drops
//!         namespaces  every privilege. When it ends, all the others do
//! ```

mod hint;

cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod linux;
        use linux as system;
    }
    _ => {
        mod unsupported;
        use unsupported as system;
    }
}

use std::path::Path;

pub use hint::{explain, hint};
pub use system::{check_support, command, program_status, run_if_stage};

const SCRATCH: &str = "/tmp";
/// The most processes and threads in one sandbox.
const MAX_TASKS: u64 = 256;

/// What a confined process is for, which decides what it may write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Purpose {
    Build,
    Play,
}

impl Purpose {
    /// The size of its scratch folder.
    fn scratch_mib(self) -> u64 {
        match self {
            Self::Build => 1024,
            Self::Play => 64,
        }
    }
}

/// Whether a sandbox has a folder of its own at this real path, so that the host's cannot be there.
pub fn has_own(path: &Path) -> bool {
    let own = [SCRATCH, "/dev/shm", "/etc/passwd"];
    own.iter().any(|own| Path::new(own).starts_with(path)) || path.starts_with("/proc")
}

/// The sandbox itself failed, and the program never ran. Standard error says why.
#[derive(Debug)]
pub struct SetupFailed;

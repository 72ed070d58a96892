//! Each agent and build leads a session and process group of its own, or on Windows a job object
//! with no console. So it has no terminal to wait on or get Ctrl-C from, and whatever it starts can
//! be measured and killed with it. The list of groups is global, so that all can be killed however
//! Playhouse exits.

use std::collections::BTreeMap;
use std::io;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;
use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::Command;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

#[cfg(unix)]
use super::reaper::Reaper;
use crate::config::Program;
use crate::players::sandbox::{self, SetupFailed};

/// How long an agent has to exit by itself once its input has closed.
pub const GRACE: Duration = Duration::from_millis(200);
/// How long [`stop_all_children`] waits for agents to exit.
pub const EXIT_TIMEOUT: Duration = GRACE.saturating_mul(2);

/// By the process id of the group's leader.
static GROUPS: Mutex<BTreeMap<u32, MemoryLimit>> = Mutex::new(BTreeMap::new());
/// If both are held, this is locked after [`GROUPS`].
#[cfg(unix)]
static REAPER: Mutex<Reaper> = Mutex::new(Reaper::NOT_STARTED);
static RUNNING_GROUPS: LazyLock<TaskTracker> = LazyLock::new(TaskTracker::new);
#[cfg(target_os = "linux")]
static MEMORY_WATCH: std::sync::OnceLock<std::thread::JoinHandle<()>> = std::sync::OnceLock::new();

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "memory is measured on Linux"))]
struct MemoryLimit {
    bytes: u64,
    is_confined: bool,
    is_exceeded: bool,
}

/// The processes of one agent. Dropping it kills them.
pub struct Group {
    pub child: Box<dyn ChildWrapper>,
    leader: u32,
    is_confined: bool,
    _running: TaskTrackerToken,
}

impl Group {
    /// Starts one of the program's commands as the leader of a group that may use `bytes` of memory.
    pub fn spawn(command: Command, program: &Program, bytes: u64) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessSession);
        #[cfg(windows)]
        {
            use process_wrap::tokio::{CreationFlags, JobObject};
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command.wrap(CreationFlags(CREATE_NO_WINDOW)).wrap(JobObject);
        }
        // Lock before spawning, so that `stop_all_children` cannot miss the new process.
        let mut groups = GROUPS.lock();
        if RUNNING_GROUPS.is_closed() {
            return Err(io::Error::other("playhouse is shutting down"));
        }
        #[cfg(target_os = "linux")]
        if MEMORY_WATCH.get().is_none() {
            let thread = std::thread::Builder::new().name("memory".into());
            MEMORY_WATCH.set(thread.spawn(watch_memory)?).ok();
        }
        #[cfg(unix)]
        REAPER.lock().start(groups.keys().copied())?;
        let child = command.wrap(KillOnDrop).spawn()?;
        let leader = child.id().ok_or_else(|| io::Error::other("it has no process id"))?;
        #[cfg(unix)]
        REAPER.lock().add(leader);
        let is_confined = program.sandbox.is_some();
        groups.insert(leader, MemoryLimit { bytes, is_confined, is_exceeded: false });
        Ok(Self { child, leader, is_confined, _running: RUNNING_GROUPS.token() })
    }

    /// Waits for the leader alone, since what it started may never exit. It is cancel safe.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.inner_mut().wait().await
    }

    /// How the program ended, given the `status` of the leader.
    pub fn program_status(&self, status: ExitStatus) -> Result<ExitStatus, SetupFailed> {
        if self.is_confined { sandbox::program_status(status) } else { Ok(status) }
    }

    /// Kills every process, and waits for the leader.
    pub async fn kill(mut self) {
        self.child.start_kill().ok();
        self.wait().await.ok();
    }

    pub fn ran_out_of_memory(&self) -> bool {
        GROUPS.lock().get(&self.leader).is_some_and(|limit| limit.is_exceeded)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        GROUPS.lock().remove(&self.leader);
        self.child.start_kill().ok();
        #[cfg(unix)]
        REAPER.lock().remove(self.leader);
    }
}

/// Waits briefly for agents to exit, then kills the remaining ones. No more can start after this.
pub async fn stop_all_children() {
    RUNNING_GROUPS.close();
    tokio::time::timeout(EXIT_TIMEOUT, RUNNING_GROUPS.wait()).await.ok();
    // Windows kills a job's processes when its last handle closes, as this process exits.
    #[cfg(unix)]
    {
        GROUPS.lock().keys().copied().for_each(kill);
        REAPER.lock().stop();
    }
}

#[cfg(target_os = "linux")]
fn watch_memory() {
    const PERIOD: Duration = Duration::from_millis(100);
    loop {
        std::thread::sleep(PERIOD);
        if GROUPS.lock().is_empty() {
            continue;
        }
        let processes = super::memory::ProcessTable::read();
        for (leader, limit) in GROUPS.lock().iter_mut() {
            let members = if limit.is_confined {
                processes.in_sandbox(*leader)
            } else {
                processes.in_group(*leader)
            };
            if super::memory::exceed(&members, limit.bytes) {
                limit.is_exceeded = true;
                kill(*leader);
            }
        }
    }
}

/// For threads that do not own the [`Group`].
#[cfg(unix)]
fn kill(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        kill_process_group(leader, Signal::KILL).ok();
    }
}

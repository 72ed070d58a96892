//! The second stage: process 1 of the sandbox. It finishes the confinement, starts the program, and
//! collects orphans until the program ends.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use nix::sched::{CloneFlags, unshare};
use rlimit::Resource;
use rustix::process::{
    DumpableBehavior, Pid, Signal, WaitOptions, set_dumpable_behavior,
    set_parent_process_death_signal, wait,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::file_tree::FileTree;
use super::request::Request;
use super::runtimes::Runtimes;
use super::{SETUP_FAILED, SIGNAL_BASE, cannot, filter, mounts, release_pipes};
use crate::players::sandbox::{MAX_TASKS, Purpose, SCRATCH};

/// As from a shell that cannot run a command.
const CANNOT_START: u8 = 127;
const MAX_OPEN_FILES: u64 = 1024;
const MAX_FILE_BYTES: u64 = 1 << 30;
/// The kernel gives out a process id below this only once.
const RESERVED_PIDS: u64 = 300;

/// Returns the exit code.
pub fn run() -> io::Result<u8> {
    if !rustix::process::getpid().is_init() {
        return Err(io::Error::other("only the sandbox's launcher may start this"));
    }
    set_parent_process_death_signal(Some(Signal::KILL))?;
    let mut arguments = env::args_os().skip(1);
    let request = Request::decode(&arguments.next().unwrap_or_default().to_string_lossy())?;
    let name = arguments.next();

    let mut runtimes = Runtimes::new(&request);
    let file = name.as_deref().and_then(|name| runtimes.add_program(name));
    let Runtimes { mut tree, variables, .. } = runtimes;
    add_request(&mut tree, &request);
    limit_kernel_use(&request)?;
    unshare(CloneFlags::CLONE_NEWNS).map_err(cannot("create a mount namespace"))?;
    mounts::enter(&tree, request.purpose)?;
    drop_privileges(request.purpose)?;

    let (Some(name), Some(folder)) = (name, request.folder()) else { return Ok(0) };
    let mut program = Command::new(file.as_deref().unwrap_or(Path::new(&name)));
    // In a group of its own, it cannot signal the launcher.
    program.args(arguments).current_dir(folder).process_group(0);
    program.env_clear().envs(basic_variables()).envs(variables);
    match program.spawn() {
        Ok(program) => {
            // The program could cause an error from here on, so none counts as the sandbox's.
            release_pipes().ok();
            Ok(wait_for(Pid::from_child(&program)).unwrap_or(1))
        }
        Err(error) => {
            eprintln!("cannot run {}: {error}", name.display());
            Ok(CANNOT_START)
        }
    }
}

/// A later entry for the same path wins.
fn add_request(tree: &mut FileTree, request: &Request) {
    for path in request.hidden() {
        tree.hide(path);
    }
    for path in request.readable() {
        tree.show(path);
    }
    match (request.folder(), request.purpose) {
        (Some(folder), Purpose::Play) => tree.show(folder),
        (Some(folder), Purpose::Build) => tree.show_writable(folder),
        (None, _) => {}
    }
}

fn limit_kernel_use(request: &Request) -> io::Result<()> {
    // Before 5.14 the limit on processes counts all of the user's, in any namespace.
    require_linux([5, 14], "")?;
    if request.is_root {
        // Before 6.14 this setting is the whole machine's.
        require_linux([6, 14], " when it runs as root")?;
        fs::write("/proc/sys/kernel/pid_max", (RESERVED_PIDS + MAX_TASKS).to_string())
            .map_err(cannot("limit the processes"))?;
        // A kernel without this setting allows the reserved ids on top, once.
        fs::write("/proc/sys/kernel/ns_last_pid", RESERVED_PIDS.to_string()).ok();
    }
    // In a namespace of its own, a program could mount as much memory as it liked.
    fs::write("/proc/sys/user/max_user_namespaces", "0")
        .map_err(cannot("forbid further namespaces"))?;
    rustix::system::sethostname(b"sandbox").map_err(cannot("set the host name"))?;
    for (resource, limit) in [
        (Resource::NPROC, MAX_TASKS),
        (Resource::NOFILE, MAX_OPEN_FILES),
        (Resource::FSIZE, MAX_FILE_BYTES),
        // Unlike 0, this also keeps a core dump from the system's handler.
        (Resource::CORE, 1),
    ] {
        let limit = limit.min(resource.get_hard()?);
        resource.set(limit, limit)?;
    }
    Ok(())
}

fn require_linux(needed: [u32; 2], when: &str) -> io::Result<()> {
    let release = rustix::system::uname().release().to_string_lossy().into_owned();
    let version = release.split(['.', '-']).map_while(|number| number.parse::<u32>().ok());
    if version.take(2).lt(needed) {
        let [major, minor] = needed;
        return Err(io::Error::other(format!(
            "limiting processes needs Linux {major}.{minor}{when}, and this is {release}"
        )));
    }
    Ok(())
}

fn drop_privileges(purpose: Purpose) -> io::Result<()> {
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // This process holds the host's environment, so the program must not inspect it.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    filter::apply(purpose).map_err(|error| cannot("filter system calls")(io::Error::other(error)))
}

/// Call it in the new file system, since `PATH` keeps only the folders that exist there.
fn basic_variables() -> [(&'static str, OsString); 5] {
    let path = env::var_os("PATH").unwrap_or_default();
    let visible: Vec<PathBuf> = env::split_paths(&path).filter(|folder| folder.is_dir()).collect();
    [
        ("PATH", env::join_paths(visible).unwrap_or_default()),
        ("HOME", SCRATCH.into()),
        ("TMPDIR", SCRATCH.into()),
        ("USER", mounts::USER.into()),
        ("LANG", "C.UTF-8".into()),
    ]
}

fn wait_for(program: Pid) -> io::Result<u8> {
    loop {
        let ended = rustix::io::retry_on_intr(|| wait(WaitOptions::empty()))?;
        if let Some((_, status)) = ended.filter(|(process, _)| *process == program) {
            let signal = status.terminating_signal().map(|it| i32::from(SIGNAL_BASE) + it);
            let code = status.exit_status().or(signal).and_then(|code| u8::try_from(code).ok());
            return Ok(code.filter(|&code| code != SETUP_FAILED).unwrap_or(1));
        }
    }
}

//! The first stage. A process cannot enter a new PID namespace itself, so this starts init there.

use std::os::fd::RawFd;
use std::os::unix::process::ExitStatusExt;
use std::{env, fs, io};

use nix::sched::{CloneFlags, unshare};
use rustix::process::{getegid, geteuid};
use rustix::thread::{
    CapabilitySet, CapabilitySets, capabilities, configure_capability_in_ambient_set,
    set_capabilities,
};

use super::{INIT, SIGNAL_BASE, cannot, release_pipes, stage};

/// The user and group that the host's own appear as. It is not 0, so that `exec` grants nothing.
pub const AGENT_ID: u32 = 1000;

/// Returns the exit code.
pub fn run() -> io::Result<u8> {
    close_inherited_files()?;
    enter_namespaces()?;
    pass_on(CapabilitySet::SYS_ADMIN | CapabilitySet::SYS_RESOURCE)
        .map_err(cannot("keep privileges in a user namespace"))?;
    let mut init = stage(INIT).args(env::args_os().skip(1)).spawn().map_err(cannot("start init"))?;
    release_pipes()?;
    let status = init.wait()?;
    let code = status.code().or(status.signal().map(|signal| i32::from(SIGNAL_BASE) + signal));
    Ok(code.and_then(|code| code.try_into().ok()).unwrap_or(1))
}

/// The host's own files close on `exec`, but not those that its shell left open for it.
fn close_inherited_files() -> io::Result<()> {
    let entries = fs::read_dir("/proc/self/fd").map_err(cannot("list the open files"))?;
    let open: Vec<RawFd> =
        entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&file| file > libc::STDERR_FILENO) {
        // One of them was the listing itself.
        nix::unistd::close(file).ok();
    }
    Ok(())
}

fn enter_namespaces() -> io::Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    let namespaces = CloneFlags::CLONE_NEWUSER
        | CloneFlags::CLONE_NEWPID
        | CloneFlags::CLONE_NEWNET
        | CloneFlags::CLONE_NEWIPC
        | CloneFlags::CLONE_NEWUTS;
    unshare(namespaces).map_err(cannot("create a user namespace"))?;
    fs::write("/proc/self/setgroups", "deny")
        .and_then(|()| fs::write("/proc/self/uid_map", format!("{AGENT_ID} {user} 1")))
        .and_then(|()| fs::write("/proc/self/gid_map", format!("{AGENT_ID} {group} 1")))
        .map_err(cannot("map the user into its namespace"))
}

/// Lets the next stage keep `wanted`, which hold only within the new namespaces.
fn pass_on(wanted: CapabilitySet) -> io::Result<()> {
    set_capabilities(None, CapabilitySets { inheritable: wanted, ..capabilities(None)? })?;
    for capability in wanted {
        configure_capability_in_ambient_set(capability, true)?;
    }
    Ok(())
}

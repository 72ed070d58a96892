//! Builds a sandbox's file system, and makes it this process's root.

use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags, StatVfsMountFlags};
use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_bind_recursive, mount_change,
    mount_remount, unmount,
};

use super::cannot;
use super::file_tree::{Entry, FileTree};
use super::launcher::AGENT_ID;
use crate::players::sandbox::{Purpose, SCRATCH, has_own};

pub const USER: &str = "agent";
/// The new root is put together over this folder of the host, in this namespace alone.
const STAGING: &str = "/tmp";
const FILES_PER_MIB: u64 = 128;
const NO_PRIVILEGES: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);
const LINKS: &[(&str, &str)] = &[
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
    ("/dev/shm", "../tmp"),
];

pub fn enter(tree: &FileTree, purpose: Purpose) -> io::Result<()> {
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)
        .map_err(cannot("mount file systems"))?;
    // They are opened first, since the staging folder will cover some of them.
    let open = |path| rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok();
    let entries = tree.entries().filter(|(path, _)| !has_own(path));
    let entries: Vec<_> = entries.map(|(path, entry)| (path, entry, open(path))).collect();

    mount_empty(Path::new(STAGING), "mode=755")?;
    let mib = purpose.scratch_mib();
    let scratch = format!("size={mib}m,nr_inodes={}", mib * FILES_PER_MIB);
    mount_empty(&staged(SCRATCH), &scratch)?;
    add_own_files()?;
    let mut writable = vec![PathBuf::from(SCRATCH)];
    for (path, entry, source) in entries {
        add(&staged(path), entry, source).map_err(cannot(format!("mount {}", path.display())))?;
        writable.extend((*entry == Entry::Writable).then(|| path.to_owned()));
    }
    // The option hides processes that this user cannot inspect, which init is.
    let proc = staged("/proc");
    let flags = NO_PRIVILEGES | MountFlags::NOEXEC | MountFlags::RDONLY;
    fs::create_dir_all(&proc)?;
    mount("proc", &proc, "proc", flags, c"hidepid=ptraceable").map_err(cannot("mount /proc"))?;

    switch_root().map_err(cannot("change the root folder"))?;
    let writable: Vec<_> = writable.iter().filter_map(|path| path.canonicalize().ok()).collect();
    for point in mount_points()?.into_iter().filter(|point| !writable.contains(point)) {
        make_read_only(&point).map_err(cannot(format!("make {} read-only", point.display())))?;
    }
    Ok(())
}

fn staged(path: impl AsRef<Path>) -> PathBuf {
    let mut staged = OsString::from(STAGING);
    staged.push(path.as_ref());
    staged.into()
}

fn mount_empty(folder: &Path, options: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    mount("tmpfs", folder, "tmpfs", NO_PRIVILEGES, CString::new(options)?.as_c_str())
        .map_err(cannot("mount a tmpfs"))
}

fn add_own_files() -> io::Result<()> {
    fs::create_dir(staged("/dev"))?;
    for (link, target) in LINKS {
        symlink(target, staged(link))?;
    }
    // Runtimes look up their user and their own machine's name.
    fs::create_dir(staged("/etc"))?;
    let account = format!("{USER}:x:{AGENT_ID}:{AGENT_ID}::{SCRATCH}:/bin/sh\n");
    fs::write(staged("/etc/passwd"), account)?;
    fs::write(staged("/etc/group"), format!("{USER}:x:{AGENT_ID}:\n"))?;
    fs::write(staged("/etc/hosts"), "127.0.0.1 localhost sandbox\n")
}

/// A `source` is missing if it has been deleted since it was listed.
fn add(place: &Path, entry: &Entry, source: Option<OwnedFd>) -> io::Result<()> {
    fs::create_dir_all(place.parent().unwrap_or(place))?;
    match (entry, source) {
        (Entry::Link(_), _) if place.is_symlink() => Ok(()),
        (Entry::Link(target), _) => symlink(target, place),
        (Entry::Hidden, _) => mount_empty(place, "mode=755"),
        (Entry::ReadOnly | Entry::Writable, Some(source)) => {
            let source = format!("/proc/self/fd/{}", source.as_raw_fd());
            if Path::new(&source).is_dir() {
                fs::create_dir_all(place)?;
            } else if !place.exists() {
                File::create(place)?;
            }
            Ok(mount_bind_recursive(&source, place)?)
        }
        (Entry::ReadOnly | Entry::Writable, None) => Ok(()),
    }
}

/// Leaves no path to the host's files. The old root ends up on top of the new, and is taken off.
fn switch_root() -> io::Result<()> {
    std::env::set_current_dir(STAGING)?;
    rustix::process::pivot_root(".", ".")?;
    unmount(".", UnmountFlags::DETACH)?;
    std::env::set_current_dir("/")
}

/// These include the mounts that came along inside a shown folder.
fn mount_points() -> io::Result<Vec<PathBuf>> {
    const FIELD: usize = 4;
    let table = fs::read("/proc/self/mountinfo")?;
    let lines = table.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(|line| line.split(|&byte| byte == b' ').nth(FIELD)).map(unescape).collect())
}

/// The kernel writes a blank or a backslash as `\` and three octal digits.
fn unescape(field: &[u8]) -> PathBuf {
    let mut pieces = field.split(|&byte| byte == b'\\');
    let mut path = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
        path.push(digits.iter().fold(0, |byte: u8, digit| (byte << 3) | (digit & 7)));
        path.extend(rest);
    }
    OsString::from_vec(path).into()
}

fn make_read_only(point: &Path) -> io::Result<()> {
    use rustix::io::Errno;
    let remount = || {
        // The kernel refuses to lift a restriction that the host's mount has.
        let had = rustix::fs::statvfs(point)?.f_flag;
        let mut flags = MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID;
        flags.set(MountFlags::NODEV, had.contains(StatVfsMountFlags::NODEV));
        flags.set(MountFlags::NOEXEC, had.contains(StatVfsMountFlags::NOEXEC));
        mount_remount(point, flags, "")
    };
    match remount() {
        // The program cannot reach it either: it lies in a hidden folder, or one closed to this user.
        Err(Errno::NOENT | Errno::ACCESS) => Ok(()),
        done => Ok(done?),
    }
}

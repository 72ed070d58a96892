//! The system calls that would reach past the namespaces. All others are allowed, so that programs
//! run unchanged.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use crate::players::sandbox::Purpose;

/// By system call. A call matches if any rule does, or if it has none.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

const MISSING: &[i64] = &[
    // The user's keyrings and the kernel's log are the host's.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_syslog,
    // These hold memory that is no process's, and so is not measured.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
    // These would show when another sandbox opens a shared file.
    libc::SYS_fanotify_init,
    libc::SYS_inotify_add_watch,
    // These bypass the filter, or are common ways into the kernel.
    libc::SYS_bpf,
    libc::SYS_io_uring_setup,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
];
/// The network namespace covers these. It does not cover others, such as a virtual machine's.
const SOCKET_FAMILIES: &[i32] = &[libc::AF_UNIX, libc::AF_INET, libc::AF_INET6];
const LOCK_COMMANDS: &[i32] =
    &[libc::F_SETLK, libc::F_SETLKW, libc::F_OFD_SETLK, libc::F_OFD_SETLKW, libc::F_SETLEASE, libc::F_NOTIFY];

/// Applies to this process and all that it starts. It also keeps `exec` from granting privileges.
pub fn apply(purpose: Purpose) -> Result<(), seccompiler::Error> {
    let mut missing: Rules = MISSING.iter().map(|&call| (call, Vec::new())).collect();
    let other_family = SOCKET_FAMILIES.iter().map(|&it| argument(0, SeccompCmpOp::Ne, it));
    let other_family = SeccompRule::new(other_family.collect::<Result<_, _>>()?)?;
    missing.insert(libc::SYS_socket, vec![other_family]);
    answer(missing, libc::ENOSYS)?;

    // Two processes of one agent may play the same seed at once, and could pass a board between
    // them as locks on its files. So taking a lock succeeds, and does nothing.
    if purpose == Purpose::Play {
        let is = |&command| SeccompRule::new(vec![argument(1, SeccompCmpOp::Eq, command)?]);
        let locks = LOCK_COMMANDS.iter().map(is).collect::<Result<_, _>>()?;
        answer([(libc::SYS_fcntl, locks), (libc::SYS_flock, Vec::new())].into(), 0)?;
    }
    Ok(())
}

fn argument(index: u8, is: SeccompCmpOp, value: i32) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(index, SeccompCmpArgLen::Dword, is, value.cast_unsigned().into())
}

/// Makes the calls that match return `errno` without running.
fn answer(mut rules: Rules, errno: i32) -> Result<(), seccompiler::Error> {
    // The x32 ABI has the same calls under other numbers.
    if cfg!(target_arch = "x86_64") {
        const X32_BIT: i64 = 1 << 30;
        rules.extend(rules.clone().into_iter().map(|(call, rules)| (call | X32_BIT, rules)));
    }
    let (matched, processor) =
        (SeccompAction::Errno(errno.cast_unsigned()), std::env::consts::ARCH.try_into()?);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, matched, processor)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

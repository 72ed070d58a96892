//! The limit on open files, which bounds a host's connections, journals and programs.

/// Raises this process's limit on open files as far as the system allows, and returns the limit.
/// That is `usize::MAX` on a system that has none.
pub fn raise_file_limit() -> usize {
    let limit = rlimit::increase_nofile_limit(u64::MAX);
    // If the system refuses, the old limit still holds.
    #[cfg(unix)]
    let limit = limit.or_else(|_| rlimit::Resource::NOFILE.get_soft());
    limit.ok().and_then(|files| files.try_into().ok()).unwrap_or(usize::MAX)
}

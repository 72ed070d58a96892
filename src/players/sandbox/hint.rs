//! Says so when a failure may come from the sandbox. A program meets it only as ordinary errors, so
//! they are looked for in its output.

use std::path::Path;

use super::{MAX_TASKS, Purpose};
use crate::journal::Explanation;

#[derive(Clone, Copy)]
enum Limit {
    Writing,
    Scratch,
    Network,
    Tasks,
    Reading,
    Packages,
    Environment,
}

/// As the C library, Python, Node and Java word them.
const SIGNS: &[(Limit, &[&str])] = &[
    (Limit::Writing, &["Read-only file system", "EROFS"]),
    (Limit::Scratch, &["No space left on device", "ENOSPC"]),
    (
        Limit::Network,
        &[
            "Network is unreachable",
            "name resolution",
            "Name or service not known",
            "Cannot assign requested address",
            "ENETUNREACH",
            "EAI_AGAIN",
            "UnknownHostException",
        ],
    ),
    (
        Limit::Tasks,
        &["Resource temporarily unavailable", "EAGAIN", "start new thread", "create native thread"],
    ),
    (
        Limit::Reading,
        &["No such file", "ENOENT", ": not found", "command not found", "NoSuchFileException"],
    ),
    (Limit::Packages, &["No module named", "Cannot find module", "Cannot find package"]),
    (Limit::Environment, &["environ[", "environ.", "getenv", "process.env"]),
];

impl Limit {
    /// The one whose sign comes last in `output`.
    fn seen_in(output: &str) -> Option<Self> {
        let last = |signs: &[&str]| signs.iter().filter_map(|sign| output.rfind(sign)).max();
        let found = SIGNS.iter().filter_map(|(limit, signs)| Some((last(signs)?, *limit)));
        found.max_by_key(|(position, _)| *position).map(|(_, limit)| limit)
    }

    fn describe(self, purpose: Purpose) -> String {
        match self {
            Self::Writing if purpose == Purpose::Build => {
                "it can write only to its own folder and /tmp".into()
            }
            Self::Writing => "it can write only to /tmp".into(),
            Self::Scratch => format!("/tmp holds only {} MiB", purpose.scratch_mib()),
            Self::Network => "there is no network, unless the host gives --trust".into(),
            Self::Tasks => format!("it may have only {MAX_TASKS} processes and threads"),
            Self::Reading => "it sees only its own folder, its language's runtime and what the \
                host names with --allow-read"
                .into(),
            Self::Packages => "a package must be in its own folder, installed for its \
                interpreter, or named with --allow-read"
                .into(),
            Self::Environment => "it inherits no environment, unless the host gives --trust".into(),
        }
    }
}

/// Names the limit that the `output` of a confined process points to, if there is one.
pub fn hint(purpose: Purpose, folder: &Path, output: &str) -> Option<String> {
    let limit = Limit::seen_in(output)?;
    if matches!(limit, Limit::Reading) && misses_own_file(folder, output) {
        return None;
    }
    Some(format!("it ran in the sandbox, where {}", limit.describe(purpose)))
}

/// Whether the last path in quotes is in the program's own `folder`, all of which it sees.
fn misses_own_file(folder: &Path, output: &str) -> bool {
    let line =
        output.lines().rfind(|line| line.contains("No such file") || line.contains("ENOENT"));
    let path = line.and_then(|line| line.rsplit('\'').nth(1)).map(|path| folder.join(path));
    path.is_some_and(|path| {
        let may_lead_out = |it: &Path| it.ends_with("..") || it.is_symlink();
        path.starts_with(folder)
            && !path.ancestors().take_while(|it| *it != folder).any(may_lead_out)
    })
}

/// Adds to the hint of a confined agent's forfeit.
pub fn explain(folder: &Path, explanation: &mut Explanation) {
    let has_exited = explanation.exit.is_some();
    let Explanation { hint: own, stderr, .. } = explanation;
    *own = match (hint(Purpose::Play, folder, stderr.as_deref().unwrap_or_default()), own.take()) {
        (Some(limit), Some(own)) if !has_exited => Some(format!("{own}; also, {limit}")),
        (Some(limit), _) => Some(limit),
        (None, Some(own)) if has_exited => Some(format!("{own}; it ran in the sandbox")),
        (None, own) => own,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_bug_is_not_blamed_on_the_sandbox() {
        for output in [
            "ValueError: ship not found",
            "python3: can't open file '/ann/bot.py': [Errno 2] No such file or directory",
            "FileNotFoundError: [Errno 2] No such file or directory: 'data/weights'",
            "File \"environment.py\", line 9, in __getitem__\nIndexError: list index out of range",
        ] {
            assert_eq!(hint(Purpose::Play, Path::new("/ann"), output), None);
        }
        let missing =
            hint(Purpose::Play, Path::new("/ann"), "ModuleNotFoundError: No module named 'numpy'");
        assert!(missing.unwrap().contains("installed for its interpreter"));
    }
}

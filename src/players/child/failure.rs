//! What goes wrong with a child process, and whose fault it is.

use std::io;
use std::time::Duration;

use bytesize::ByteSize;

use super::executable::Defect;
use crate::config::Program;
use crate::journal::Explanation;
use crate::model::{Forfeit, Name};

const STDOUT_HINT: &str = "standard output must contain only JSON messages, one per line, such as \
    {\"type\": \"act\", \"id\": 0, \"action\": \"end\"}; print anything else to standard error";

/// The host could not run a program. That says nothing about the program, and is never a result.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the host could not run `{name}`: {reason}; {hint}")]
pub struct HostFault {
    name: Name,
    reason: String,
    hint: &'static str,
}

impl HostFault {
    pub(super) fn files_changed(program: &Program, defect: Defect) -> Self {
        Self {
            name: program.name.clone(),
            reason: format!("its files have changed since they were checked ({})", defect.reason),
            hint: "put them back, and try again",
        }
    }

    /// `output` is the standard error of the sandbox's stages.
    pub(super) fn no_sandbox(program: &Program, output: &str) -> Self {
        Self {
            name: program.name.clone(),
            reason: format!("its sandbox failed: {}", output.lines().last().unwrap_or_default()),
            hint: "free some memory or processes, or run fewer matches at once",
        }
    }

    pub(super) fn out_of_memory(program: &Program) -> Self {
        Self {
            name: program.name.clone(),
            reason: "the system ran out of memory, and killed it within its own limit".into(),
            hint: "free some memory, run fewer matches at once, or lower `memory` in agent.toml",
        }
    }
}

/// Why a process did not start.
pub enum SpawnError {
    Program(Defect),
    Host(HostFault),
}

impl SpawnError {
    /// Only an error that is known to come from the program's own files counts against it.
    pub fn new(program: &Program, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        let reason = error.to_string();
        let defect = |hint| Self::Program(Defect::new(format!("it cannot start: {reason}"), hint));
        let hint = match error.kind() {
            NotFound => return defect("install the loader or interpreter that it needs"),
            PermissionDenied | NotADirectory | IsADirectory | InvalidFilename | InvalidInput
            | ArgumentListTooLong => return defect("fix the agent's command"),
            _ if is_bad_executable(error) => return defect("build it again on this computer"),
            ExecutableFileBusy => "try again once its file is no longer being written",
            _ => "free some memory or processes, or raise `ulimit -n` or `ulimit -u`",
        };
        Self::Host(HostFault { name: program.name.clone(), reason, hint })
    }
}

/// The errors about an executable that have no `ErrorKind`.
fn is_bad_executable(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        match Errno::from_io_error(error) {
            Some(Errno::NOEXEC | Errno::LOOP) => true,
            #[cfg(target_os = "linux")]
            Some(Errno::LIBBAD) => true,
            _ => false,
        }
    }
    // `ERROR_BAD_EXE_FORMAT` and `ERROR_EXE_MACHINE_TYPE_MISMATCH`.
    #[cfg(not(unix))]
    matches!(error.raw_os_error(), Some(193 | 216))
}

/// A failure of an agent's process, as opposed to an illegal or late action.
#[derive(Clone, Debug)]
pub enum ProcessFailure {
    CannotStart(Defect),
    NoHello(Duration),
    BadLine {
        text: Option<String>,
        problem: String,
    },
    Exited(String),
    OutOfMemory(u64),
    /// The process is still running, but its pipes are closed or blocked.
    Unresponsive,
}

impl ProcessFailure {
    /// The kind of forfeit, with its reason and a hint on how to fix it.
    pub fn explain(self) -> (Forfeit, Explanation) {
        let mut explanation = Explanation::default();
        let (cause, reason, hint) = match self {
            Self::CannotStart(Defect { reason, hint }) => {
                let (reason, hint) = (Some(reason), Some(hint));
                return (Forfeit::Crash, Explanation { reason, hint, ..explanation });
            }
            Self::NoHello(time) => (
                Forfeit::Timeout,
                format!("it did not send `hello` within {}", humantime::format_duration(time)),
                "print the `hello` message first, and flush standard output after every line",
            ),
            Self::BadLine { text, problem } => {
                explanation.received = text;
                (Forfeit::Illegal, problem, STDOUT_HINT)
            }
            Self::Exited(status) => {
                explanation.exit = Some(status);
                let hint = "standard error should say why; if not, keep reading standard input until it closes";
                (Forfeit::Crash, "it exited".into(), hint)
            }
            Self::OutOfMemory(bytes) => (
                Forfeit::Crash,
                format!("it used more than {} of memory", ByteSize(bytes)),
                "use less memory, or raise `memory` in its agent.toml, up to the host's --memory",
            ),
            Self::Unresponsive => (
                Forfeit::Crash,
                "it closed standard output or stopped reading standard input".into(),
                "keep standard output open, and read every line of standard input",
            ),
        };
        (cause, Explanation { reason: Some(reason), hint: Some(hint.into()), ..explanation })
    }
}

use std::time::Duration;

use bytesize::ByteSize;

use crate::journal::Explanation;
use crate::model::Forfeit;

const STDOUT_HINT: &str = "standard output must contain only JSON messages, one per line, such as \
    {\"type\": \"act\", \"id\": 0, \"action\": \"end\"}; print anything else to standard error";

/// A failure of an agent's process, as opposed to an illegal or late action.
#[derive(Clone, Debug)]
pub enum ProcessFailure {
    CannotStart(String),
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
            Self::CannotStart(reason) => (Forfeit::Crash, reason, "fix the agent's command"),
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
                let hint = "keep reading standard input until it closes; check standard error for the cause";
                (Forfeit::Crash, "it exited".into(), hint)
            }
            Self::OutOfMemory(bytes) => (
                Forfeit::Crash,
                format!("it used more than {} of memory", ByteSize(bytes)),
                "use less memory, or raise `memory` in its agent.toml",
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

use std::time::Duration;

use bytesize::ByteSize;

use crate::journal::Explanation;
use crate::model::Forfeit;

const STDOUT_HINT: &str = "standard output is for messages alone, one to a line, such as \
    {\"type\": \"act\", \"id\": 0, \"action\": \"end\"}; print anything else to standard error";

/// A way in which a child process fails, apart from its play.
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
    /// Its link has gone while it still runs.
    Deaf,
}

impl ProcessFailure {
    /// What it costs, and why, with the mend.
    pub fn explain(self) -> (Forfeit, Explanation) {
        let mut explanation = Explanation::default();
        let (cause, reason, hint) = match self {
            Self::CannotStart(reason) => (Forfeit::Crash, reason, "mend its command"),
            Self::NoHello(time) => (
                Forfeit::Timeout,
                format!("it did not say hello within {}", humantime::format_duration(time)),
                "print the hello line first, and flush standard output after every line",
            ),
            Self::BadLine { text, problem } => {
                explanation.received = text;
                (Forfeit::Illegal, problem, STDOUT_HINT)
            }
            Self::Exited(status) => {
                explanation.exit = Some(status);
                let hint = "an agent reads lines until its input ends; see its standard error";
                (Forfeit::Crash, "it exited".into(), hint)
            }
            Self::OutOfMemory(bytes) => (
                Forfeit::Crash,
                format!("it used more than {} of memory", ByteSize(bytes)),
                "use less, or raise `memory` in its agent.toml",
            ),
            Self::Deaf => (
                Forfeit::Crash,
                "it closed its output, or never reads".into(),
                "read every line of standard input",
            ),
        };
        (cause, Explanation { reason: Some(reason), hint: Some(hint.into()), ..explanation })
    }
}

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::arena::ArenaError;
use crate::arena::requirements::explain_unmet;
use crate::config::{ConfigError, Program};
use crate::model::printable;
use crate::players::Child;
use crate::players::sandbox::{self, Purpose};
use crate::text::shell_quoted;

/// Starts a program once. One that cannot even say hello would only give its opponents free wins.
#[derive(Clone, Copy)]
pub struct StartCheck<'a> {
    pub game: &'a str,
    pub command_name: &'a str,
}

impl StartCheck<'_> {
    /// `path` is what a user would give `check`, if not the program's own PLAYER.
    pub async fn check(
        self,
        program: &Arc<Program>,
        path: Option<&Path>,
    ) -> Result<(), ArenaError> {
        let child = Child::spawn(program);
        let hello = child.wait_for_hello().await;
        child.stop().await;
        let Some((_, mut why)) = hello? else { return Ok(()) };
        let hint = if explain_unmet(program, &mut why) {
            why.hint.take().unwrap_or_default()
        } else {
            let player = shell_quoted(path.unwrap_or(Path::new(&program.player)));
            let flag = if program.sandbox.is_some() { " --sandbox" } else { "" };
            let check = format!("{} check {player} --game {}{flag}", self.command_name, self.game);
            let output = why.stderr.as_deref().filter(|_| program.sandbox.is_some());
            let limit =
                output.and_then(|output| sandbox::hint(Purpose::Play, &program.folder, output));
            limit.into_iter().chain([format!("{check} says more")]).join("; ")
        };
        let last_error = why.stderr.as_deref().and_then(error_line);
        let facts = [why.reason.as_deref(), why.received.as_deref(), last_error];
        let error = ConfigError::new(printable(&facts.into_iter().flatten().join(": ")));
        Err(error.help(hint).into())
    }
}

/// The line that names the error. Python prints it last, but Node and Java follow it with a trace.
fn error_line(stderr: &str) -> Option<&str> {
    let last = stderr.lines().last()?;
    let is_trace =
        |line: &str| line.starts_with(char::is_whitespace) || line.starts_with("Node.js v");
    let names_error = |line: &&str| line.contains("Error") || line.contains("Exception");
    let named = stderr.lines().filter(|line| !is_trace(line)).rfind(names_error);
    named.filter(|_| is_trace(last)).or(Some(last))
}

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::{Skipped, Withdrawal};
use crate::arena::version::AgentFiles;
use crate::arena::{ArenaEvent, Entrant};
use crate::config::{ConfigError, Located, choose};
use crate::model::Name;

pub(super) const RENAME_OUTPUT: &str =
    "if the agent writes that file, give it an ending such as .json, which is no source file's";

/// Who plays now, in the order given.
#[derive(Clone, Default)]
pub struct Roster {
    pub members: Vec<Member>,
    /// The hand-ins that do not play, with the withdrawn ones last.
    pub skipped: Vec<Skipped>,
    pub withdrawn: Vec<Withdrawal>,
}

#[derive(Clone)]
pub struct Member {
    pub agent: Arc<Entrant>,
    /// None for a built-in agent.
    pub files: Option<Rc<AgentFiles>>,
    /// The path of a hand-in that has played in an earlier run, until it has been started in this one.
    pub unchecked: Rc<Cell<Option<PathBuf>>>,
}

impl Member {
    /// Whether its files are no longer those of its version.
    pub fn is_changed(&self) -> bool {
        self.files.as_ref().is_some_and(|files| files.is_changed())
    }

    /// Looks at its files again, and reports those that it has newly been found to write.
    pub fn check_files(&self, on_event: &dyn Fn(ArenaEvent<'_>)) {
        let (agent, Some(files)) = (&self.agent.name, &self.files) else { return };
        let written = files.check();
        if !written.is_empty() {
            on_event(ArenaEvent::OwnWrites { agent, files: &written });
        }
        if let Some(file) = files.take_rewritten_source() {
            on_event(ArenaEvent::Notice(&format!(
                "warning: {file} changed while {agent} ran, which makes a new version; \
                 {RENAME_OUTPUT}"
            )));
        }
    }
}

impl Roster {
    /// The position of the agent with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.agent.name.as_str() == name)
    }

    /// The positions of the agent with this name, or of all its values in a sweep.
    pub fn positions(&self, name: &str) -> Vec<usize> {
        let is_value = |at: &usize| {
            self.members[*at].agent.tuned_from.as_ref().map(Name::as_str) == Some(name)
        };
        self.position(name).into_iter().chain((0..self.members.len()).filter(is_value)).collect()
    }

    /// Why no agent has this name.
    pub fn missing(&self, Located { value: name, origin }: &Located<String>) -> ConfigError {
        let names = self.members.iter().map(|member| member.agent.name.as_str());
        let error = match self.skipped.iter().find(|it| it.name.as_str() == name) {
            Some(Skipped { reason, .. }) => {
                ConfigError::new(format!("`{name}` is skipped: {reason}"))
            }
            None => choose("agent", name, names).map_or_else(
                |unknown| unknown,
                |near| {
                    ConfigError::new(format!("unknown agent `{name}`"))
                        .help(format!("did you mean `{}`?", self.members[near].agent.name))
                },
            ),
        };
        error.at(origin)
    }

    /// Two agents are enough for any number of seats, since each can take several.
    pub fn check_count(&self, players: usize) -> Result<(), ConfigError> {
        let (needed, count) = (players.min(2), self.members.len());
        if count >= needed {
            return Ok(());
        }
        let error =
            ConfigError::new(format!("matches of {players} need {needed} agents, not {count}"))
                .help("add an --agent; the same one may be given twice");
        Err(if self.skipped.is_empty() { error } else { error.or_else("fix the skipped ones") })
    }
}

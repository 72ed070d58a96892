//! From the words of a command to a process that is ready to spawn.

use tokio::process::Command;

use super::executable::{self, Defect};
use super::lookup::{find, search_path};
use crate::config::Program;

/// `words` as a command in the program's folder, without a shell.
pub fn command(program: &Program, words: &[String]) -> Result<Command, Defect> {
    let Some((name, arguments)) = words.split_first() else {
        return Err(Defect::new("its command is empty", "name a program"));
    };
    let folder = &program.folder;
    let file = find(name, folder).ok_or_else(|| executable::why_not_found(name, folder))?;
    let mut command = Command::new(file);
    command.args(arguments).current_dir(folder).env_remove("PLAYHOUSE_PASSWORD");
    command.envs(search_path().map(|path| ("PATH", path)));
    Ok(command)
}

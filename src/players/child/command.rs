//! From the words of a command to a process that is ready to spawn.

use std::path::PathBuf;

use tokio::process::Command;

use super::executable::{self, Defect};
use super::lookup::{find, search_path};
use crate::config::Program;
use crate::players::sandbox::{self, Purpose};

/// The program's command or its build, in its folder and without a shell.
pub fn command(program: &Program, purpose: Purpose) -> Result<Command, Defect> {
    let (words, file) = (words(program, purpose), executable_file(program, purpose)?);
    let mut command = match &program.sandbox {
        Some(confined) => sandbox::command(confined, purpose, &program.folder, &words[0]).into(),
        None => Command::new(file),
    };
    command.args(&words[1..]).current_dir(&program.folder).env_remove("PLAYHOUSE_PASSWORD");
    command.envs(search_path().map(|path| ("PATH", path)));
    // Python on Windows would read the protocol's UTF-8 in the system's code page.
    if cfg!(windows) {
        command.env("PYTHONUTF8", "1");
    }
    Ok(command)
}

/// Checks that the system will run [`command`], without running it.
pub fn check(program: &Program, purpose: Purpose) -> Result<(), Defect> {
    executable::check(&executable_file(program, purpose)?, program)
}

fn words(program: &Program, purpose: Purpose) -> &[String] {
    match purpose {
        Purpose::Build => &program.build,
        Purpose::Play => &program.command,
    }
}

fn executable_file(program: &Program, purpose: Purpose) -> Result<PathBuf, Defect> {
    let name = words(program, purpose).first();
    let name = name.ok_or_else(|| Defect::new("its command is empty", "name a program"))?;
    find(name, &program.folder).ok_or_else(|| executable::why_not_found(name, &program.folder))
}

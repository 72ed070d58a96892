//! Applies the host's policy to each program, before any of its code runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{ConfigError, HandIn, Located, Program, ProgramPolicy, Sandbox, SeatConfig};
use crate::journal::LogFolder;
use crate::players::sandbox;

#[derive(Clone, Default)]
pub struct Restrictions {
    policy: ProgramPolicy,
    sandbox: Option<Sandbox>,
    /// For each trusted name, the PLAYER string of the program that has it.
    trusted: Vec<Option<String>>,
}

impl Restrictions {
    /// `private` are the folders that hold journals or other agents. It fails if the policy asks for
    /// a sandbox that this system cannot give.
    pub fn new(
        policy: ProgramPolicy,
        private: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Self, ConfigError> {
        let sandbox = policy.sandbox.then(|| {
            sandbox::check_support()?;
            let logs = LogFolder::defaults().into_iter().map(|folder| folder.path().to_owned());
            let private = private.into_iter().chain(logs).chain([Program::INSTALLED.into()]);
            let private = private.chain(HandIn::cache_folder());
            Ok::<_, ConfigError>(Sandbox {
                readable: policy.allow_read.iter().map(readable).collect::<Result<_, _>>()?,
                hidden: private.filter_map(|it| std::path::absolute(it).ok()).collect(),
            })
        });
        Ok(Self { sandbox: sandbox.transpose()?, trusted: vec![None; policy.trust.len()], policy })
    }

    /// Fails if several `hand_ins` could claim a trusted name, since the wrong one might be first.
    pub fn check_unambiguous(&self, hand_ins: &[HandIn]) -> Result<(), ConfigError> {
        let unclaimed = self.policy.trust.iter().zip(&self.trusted).filter(|(_, by)| by.is_none());
        for (name, _) in unclaimed {
            let mut namesakes = hand_ins.iter().filter(|it| it.name.as_str() == name.value);
            if let (Some(first), Some(second)) = (namesakes.next(), namesakes.next()) {
                let [first, second] = [first, second].map(|it| it.path.display());
                let error = format!("both `{first}` and `{second}` are called `{}`", name.value);
                return Err(ConfigError::new(error)
                    .help("enter the one that you trust with --agent, or rename the other")
                    .at(&name.origin));
            }
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, seat: &mut SeatConfig) -> Result<(), ConfigError> {
        let is_trusted = self.claim_trust(seat);
        let Some(program) = seat.program.as_mut().map(Arc::make_mut) else { return Ok(()) };
        program.memory = self.policy.memory.map_or(program.memory, |it| program.memory.min(it.0));
        program.startup = self.policy.startup.map_or(program.startup, |it| program.startup.min(it));
        if let Some(sandbox) = self.sandbox.as_ref().filter(|_| !is_trusted) {
            let sandbox = sandbox_of(program, sandbox).map_err(|it| it.at(&seat.player.origin))?;
            program.sandbox = Some(sandbox);
        }
        Ok(())
    }

    /// Fails on a trusted name that no program has had, since it is probably mistyped.
    pub fn check_trust(&self) -> Result<(), ConfigError> {
        let unused = self.policy.trust.iter().zip(&self.trusted).find(|(_, by)| by.is_none());
        unused.map_or(Ok(()), |(name, _)| {
            Err(ConfigError::new(format!("no program here is called `{}`", name.value))
                .help("trust an agent by the name that it plays under, in the same case")
                .at(&name.origin))
        })
    }

    /// A name belongs to the first program that has it, so that no other can gain trust by copying it.
    fn claim_trust(&mut self, seat: &SeatConfig) -> bool {
        let Some(program) = &seat.program else { return false };
        let names = [Some(&program.name), seat.name.as_ref()];
        let mut is_trusted = false;
        for (name, owner) in self.policy.trust.iter().zip(&mut self.trusted) {
            if names.iter().flatten().any(|own| own.as_str() == name.value) {
                is_trusted |=
                    *owner.get_or_insert_with(|| program.player.clone()) == program.player;
            }
        }
        is_trusted
    }
}

fn readable(path: &Located<PathBuf>) -> Result<PathBuf, ConfigError> {
    let refused = |why: &dyn std::fmt::Display| {
        ConfigError::new(format!("agents cannot be given {}: {why}", path.value.display()))
            .help("name the file or folder that they need")
            .at(&path.origin)
    };
    let real = dunce::canonicalize(&path.value).map_err(|error| refused(&error))?;
    if sandbox::has_own(&real) {
        return Err(refused(&"a sandbox has its own"));
    }
    std::path::absolute(&path.value).map_err(|error| refused(&error))
}

fn sandbox_of(program: &Program, shared: &Sandbox) -> Result<Sandbox, ConfigError> {
    let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = real(&program.folder);
    let holds_home = std::env::home_dir().is_some_and(|home| real(&home).starts_with(&folder));
    if holds_home || sandbox::has_own(&folder) || shared.hidden.iter().any(|it| real(it) == folder)
    {
        let (name, folder) = (&program.name, folder.display());
        return Err(ConfigError::new(format!(
            "`{name}` cannot be confined to {folder}, since it could read everything there"
        ))
        .help("move it into a folder of its own, and give that folder's path"));
    }
    let mut sandbox = shared.clone();
    // The host wrote this command, and so chose the files that it names.
    if program.is_command_line() {
        let files = program.command.iter().map(|word| program.folder.join(word));
        sandbox.readable.extend(files.filter(|file| file.is_file()));
    }
    Ok(sandbox)
}

use std::fmt::{self, Display};
use std::io;
use std::process::ExitCode;

use super::output;
use crate::arena::{ArchiveError, ArenaError};
use crate::config::ConfigError;
use crate::engine::ResumeError;
use crate::journal::JournalError;
use crate::model::printable;
use crate::server::ServerError;

/// Why a command did not do its work.
#[derive(Debug)]
pub enum Failure {
    /// A wrong command line or config.
    Usage(ConfigError),
    Other(String),
}

impl Failure {
    pub fn because(reason: impl Display) -> Self {
        Self::Other(reason.to_string())
    }

    /// Prints it, and returns the exit status.
    pub fn report(&self) -> ExitCode {
        match self {
            Self::Usage(error) => {
                output::note(error.report());
                ExitCode::from(2)
            }
            Self::Other(reason) => {
                let red = anstyle::AnsiColor::BrightRed.on_default().bold();
                output::note(format_args!("{red}error{red:#}: {}", printable(reason)));
                ExitCode::FAILURE
            }
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(error) => error.fmt(f),
            Self::Other(reason) => reason.fmt(f),
        }
    }
}

impl From<ConfigError> for Failure {
    fn from(error: ConfigError) -> Self {
        Self::Usage(error)
    }
}

impl From<JournalError> for Failure {
    fn from(error: JournalError) -> Self {
        Self::because(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::because(error)
    }
}

impl From<ResumeError> for Failure {
    fn from(error: ResumeError) -> Self {
        match error {
            ResumeError::Journal(error) => error.into(),
            ResumeError::Lineup(error) => error.into(),
        }
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Self {
        Self::because(error)
    }
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        match error {
            ArenaError::Config(error) => error.into(),
            ArenaError::Archive(ArchiveError::Conflict(_)) => ConfigError::new(error).into(),
            other => Self::because(other),
        }
    }
}

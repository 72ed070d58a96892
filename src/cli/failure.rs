use std::fmt::{self, Display};
use std::io;
use std::process::ExitCode;

use super::output;
use crate::config::ConfigError;
use crate::engine::RestoreError;
use crate::journal::JournalError;
use crate::model::printable;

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

    /// Prints it, and gives the exit status.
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

impl From<RestoreError> for Failure {
    fn from(error: RestoreError) -> Self {
        match error {
            RestoreError::Journal(error) => error.into(),
            RestoreError::Lineup(error) => error.into(),
        }
    }
}

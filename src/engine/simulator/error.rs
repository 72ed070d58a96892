use crate::config::ConfigError;
use crate::model::{Illegal, SetupError};

/// Why a game, its options, an agent or a view was refused, with the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self(error.to_string())
    }
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self(error.to_string())
    }
}

impl From<Illegal> for Error {
    fn from(error: Illegal) -> Self {
        Self(error.to_string())
    }
}

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Why an action or an entry is refused, in one line that a player can act on.
///
/// It starts in lower case and has no full stop. It is sent to the seat that tried the action, so
/// it must reveal nothing beyond that seat's view.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(Cow<'static, str>);

impl Illegal {
    /// A refusal with this reason.
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}

/// Why a game's options or an agent's settings cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct SetupError {
    key: String,
    problem: String,
}

impl SetupError {
    /// An error about a dotted `key`, whose config line is then shown. `problem` continues a
    /// sentence that starts with the key, and says what is allowed.
    pub fn new(key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { key: key.into(), problem: problem.into() }
    }

    /// Checks that the value of `key` is within its limits.
    pub fn check_range<T>(key: &str, value: T, limits: RangeInclusive<T>) -> Result<(), Self>
    where
        T: PartialOrd + Display,
    {
        if limits.contains(&value) {
            return Ok(());
        }
        let (min, max) = limits.into_inner();
        Err(Self::new(key, format!("must be from {min} to {max}, not {value}")))
    }

    /// The dotted key that the error is about.
    pub fn key(&self) -> &str {
        &self.key
    }
}

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::model::{Name, excerpt};

const MAX_REASON_CHARS: usize = 2000;

/// A hand-in that is left out of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub name: Name,
    /// The cause and the fix, as one printable line.
    pub reason: String,
}

impl Skipped {
    pub fn new(name: Name, reason: impl Display) -> Self {
        Self { name, reason: excerpt(&reason.to_string(), MAX_REASON_CHARS) }
    }
}

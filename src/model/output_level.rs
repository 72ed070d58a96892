use serde::Deserialize;

/// How much of what agents wrote is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OutputLevel {
    /// Only times, and the cause of a forfeit.
    #[default]
    None,
    /// Also notes.
    Notes,
    /// Also standard error, rejected actions and the explanation of a forfeit.
    All,
}

use clap::ValueEnum;

use crate::model::OutputLevel;

/// An [`OutputLevel`] as the value of a flag.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ShowOutput {
    /// Notes, standard error, rejected actions and the explanation of a forfeit
    #[default]
    All,
    /// Only notes
    Notes,
    /// Nothing
    None,
}

impl From<ShowOutput> for OutputLevel {
    fn from(shown: ShowOutput) -> Self {
        match shown {
            ShowOutput::All => Self::All,
            ShowOutput::Notes => Self::Notes,
            ShowOutput::None => Self::None,
        }
    }
}

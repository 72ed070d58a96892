use super::Game;

/// Another program's save file format, for importing and exporting matches.
///
/// A journal stores the output of [`write`](Self::write) as its start position, so later versions
/// must be able to read it.
pub trait SaveFormat<G: Game>: Send + Sync + 'static {
    /// Parses `file` into a game with the minimum number of seats, and options that describe it
    /// without revealing hidden state.
    fn read(&self, file: &[u8]) -> Result<(G::Options, G), BadSave>;

    fn write(&self, game: &G) -> Vec<u8>;
}

/// Why a file is not a valid save.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct BadSave {
    pub place: String,
    pub problem: String,
}

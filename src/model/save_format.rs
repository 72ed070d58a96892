use super::Game;

/// Another program's save file, from which a match can start and to which one can be exported.
///
/// A journal keeps what [`write`](Self::write) gave for its start, so that must stay readable.
pub trait SaveFormat<G: Game>: Send + Sync + 'static {
    /// The position in `file`, for the game's fewest seats, with options that describe it and tell
    /// none of its secrets.
    fn read(&self, file: &[u8]) -> Result<(G::Options, G), BadSave>;

    fn write(&self, game: &G) -> Vec<u8>;
}

/// Why a file is no save.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct BadSave {
    pub place: String,
    pub problem: String,
}

use super::Game;

/// Another program's save file format, for importing and exporting matches.
///
/// A journal stores the output of [`write`](Self::write) as its start position, so later versions
/// must be able to read it.
pub trait SaveFormat<G: Game>: Send + Sync + 'static {
    /// What its files are usually called, such as `sauv.dat`.
    const NAME: &str;

    /// The extensions of other programs' formats for the same game. A file with one of them is not
    /// written, and is not called damaged when it cannot be read.
    const OTHER_EXTENSIONS: &[&str];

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

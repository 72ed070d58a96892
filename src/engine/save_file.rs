//! Saves in a game's own format, such as Minesweeper's `sauv.dat`.

use std::path::Path;
use std::sync::Arc;

use super::{GameEntry, Games};
use crate::erased::{AnyOptions, GameSpec, erase_state, game_of};
use crate::journal::Save;
use crate::model::{BadSave, Game, SaveFormat};
use crate::runtime::MatchState;

/// A [`SaveFormat`] without its game's types.
pub struct SaveCodec {
    pub name: &'static str,
    other_extensions: &'static [&'static str],
    read: Box<Read>,
    write: Box<dyn Fn(&MatchState) -> Save + Send + Sync>,
}

type Read = dyn Fn(&[u8]) -> Result<MatchState, BadSave> + Send + Sync;

impl SaveCodec {
    pub fn new<G: Game, F: SaveFormat<G>>(format: F) -> Self {
        let reader = Arc::new(format);
        let writer = Arc::clone(&reader);
        Self {
            name: F::NAME,
            other_extensions: F::OTHER_EXTENSIONS,
            read: Box::new(move |file| {
                let (options, game) = reader.read(file)?;
                let (options, game) = (AnyOptions::new(options), erase_state(game));
                Ok(MatchState::new(GameSpec::of::<G>(), options, game, *G::seats().start()))
            }),
            write: Box::new(move |state| Save(writer.write(game_of::<G>(state.game())))),
        }
    }

    /// The extension of `path`, if it stands for a format of this game that is not supported.
    pub fn unsupported_extension(&self, path: &Path) -> Option<&'static str> {
        let given = path.extension()?;
        self.other_extensions.iter().copied().find(|other| given.eq_ignore_ascii_case(other))
    }

    pub(super) fn read(&self, file: &[u8]) -> Result<MatchState, BadSave> {
        (self.read)(file)
    }

    pub fn write(&self, state: &MatchState) -> Save {
        (self.write)(state)
    }
}

/// A position that was read from a save, for [`PreparedMatch::import`](super::PreparedMatch::import).
pub struct Import {
    pub(super) game: Arc<GameEntry>,
    pub(super) state: MatchState,
    /// The position as the game writes it, for the journal.
    pub(super) save: Save,
}

impl Import {
    /// Reads `file` as a save of the first game that accepts it. The error has each game's reason.
    pub fn read(games: &Games, file: &[u8]) -> Result<Self, Vec<(&'static str, BadSave)>> {
        let mut errors = Vec::new();
        for game in games.iter() {
            let Some(codec) = &game.save_codec else { continue };
            match codec.read(file) {
                Ok(state) => {
                    return Ok(Self { game: Arc::clone(game), save: codec.write(&state), state });
                }
                Err(error) => errors.push((game.name(), error)),
            }
        }
        Err(errors)
    }
}

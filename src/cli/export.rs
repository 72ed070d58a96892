use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use tempfile::NamedTempFile;

use super::{Failure, output};
use crate::engine::Replay;
use crate::journal::{JournalSummary, ParsedJournal, Save};
use crate::registry::Catalog;
use crate::text::shell_quoted;

const EXAMPLES: &str = "Examples:
  playhouse export match.jsonl sauv.dat
  playhouse export match.jsonl sauv.dat --force";

/// Write a journal's last position in the game's own save format, such as Minesweeper's sauv.dat
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// A journal from the log folder
    file: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT.dat")]
    out: PathBuf,
    /// Replace OUT.dat if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let journal = ParsedJournal::read(&self.file)?;
        let game = catalog.games.of_journal(&journal)?;
        let state = Replay::new(game, &journal)?.finish()?;
        let (file, out) = (self.file.display(), self.out.display());
        let Some(Save(bytes)) = game.save_codec.as_ref().map(|codec| codec.write(&state)) else {
            return Err(Failure::because(format!(
                "{file} is a match of {}, which has no save file but its journal; `playhouse resume` continues it",
                game.name()
            )));
        };
        if self.out.is_file() && JournalSummary::read(&self.out).is_ok() {
            return Err(Failure::because(format!(
                "{out} is a journal; name another file to write"
            )));
        }
        self.write(&bytes).map_err(|error| {
            Failure::because(match error.kind() {
                io::ErrorKind::AlreadyExists => {
                    format!("{out} exists; name another file, or replace it with --force")
                }
                _ => format!("cannot write {out}: {error}; name another file"),
            })
        })?;
        output::note(format_args!("Wrote {}.", shell_quoted(&self.out)));
        Ok(())
    }

    /// The file appears whole or not at all, so a full disk costs no earlier save.
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = NamedTempFile::new_in(self.out.parent().unwrap_or(&self.out))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        let saved =
            if self.force { draft.persist(&self.out) } else { draft.persist_noclobber(&self.out) };
        saved.map(drop).map_err(|failure| failure.error)
    }
}

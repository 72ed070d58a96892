use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use tempfile::NamedTempFile;

use super::{Failure, output};
use crate::engine::Replay;
use crate::journal::{JournalSummary, ParsedJournal, Save, sync_folder_of};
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
        let Some(codec) = &game.save_codec else {
            return Err(Failure::because(format!(
                "{file} is a match of {}, which has no save file but its journal; `playhouse resume` continues it",
                game.name()
            )));
        };
        if let Some(extension) = codec.unsupported_extension(&self.out) {
            return Err(Failure::because(format!(
                "cannot write {out}: .{extension} is not supported, and the only format for {} is \
                 {format}; name a file such as {format}",
                game.name(),
                format = codec.name,
            )));
        }
        // It would be replaced, not written to.
        if self.out.exists() && !self.out.is_file() {
            return Err(Failure::because(format!("{out} is not a plain file; name another file")));
        }
        if JournalSummary::read(&self.out).is_ok() {
            return Err(Failure::because(format!(
                "{out} is a journal; name another file to write"
            )));
        }
        let Save(bytes) = codec.write(&state);
        self.write(&bytes).map_err(|error| {
            Failure::because(match error.kind() {
                io::ErrorKind::AlreadyExists => {
                    format!("{out} exists; name another file, or replace it with --force")
                }
                _ => format!("cannot write {out}: {error}; name another file"),
            })
        })?;
        output::note(format_args!(
            "Wrote {}, a save in the {} format.",
            shell_quoted(&self.out),
            codec.name
        ));
        Ok(())
    }

    /// The file appears whole or not at all, so a full disk costs no earlier save.
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = NamedTempFile::new_in(self.out.parent().unwrap_or(&self.out))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        let saved =
            if self.force { draft.persist(&self.out) } else { draft.persist_noclobber(&self.out) };
        saved?;
        sync_folder_of(&self.out);
        Ok(())
    }
}

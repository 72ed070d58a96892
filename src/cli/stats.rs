use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{Failure, output, record_text};
use crate::config::Located;
use crate::engine::records::{self, Challenge, Tally};
use crate::journal::LogFolder;
use crate::registry::Catalog;
use crate::text::shell_quoted;

const EXAMPLES: &str = "Examples:
  playhouse stats
  playhouse stats minesweeper --json";

/// Show your wins, streaks and best times, from the journals of `play`
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Stats {
    /// Only this game
    #[arg(value_name = "GAME")]
    game: Option<String>,
    /// The folder of the journals [default: ./logs and your data folder]
    #[arg(long, value_name = "DIR")]
    log_dir: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    challenge: &'a Challenge,
    #[serde(flatten)]
    tally: &'a Tally,
}

impl Stats {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let games = match &self.game {
            Some(game) => vec![&**catalog.games.find(&Located::argument("stats", game))?],
            None => catalog.games.iter().map(|game| &**game).collect(),
        };
        if let Some(Err(error)) = self.log_dir.as_ref().map(|path| path.read_dir()) {
            let shown = shell_quoted(&self.log_dir.unwrap_or_default());
            return Err(Failure::because(format!(
                "cannot read {shown}: {error}; give --log-dir a folder of journals"
            )));
        }
        let folders = self.log_dir.map_or_else(LogFolder::defaults, |it| vec![LogFolder::new(it)]);
        let records = records::all(&folders, &games);
        if self.json {
            let rows = records.iter().map(|(challenge, tally)| Row { challenge, tally });
            output::print_line(json!({"records": rows.collect::<Vec<_>>()}));
        } else {
            let only = self.game.map(|_| games[0].name());
            output::print(&record_text::table(&catalog.games, &records, only));
        }
        Ok(())
    }
}

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::flags::OutputFlags;
use super::signals::Signals;
use super::{Failure, output};
use crate::config::{Origin, choose};
use crate::engine::{AnyGame, Catalog};
use crate::journal::{JournalError, ParsedJournal};
use crate::model::Viewer;
use crate::runtime::{End, Report};
use crate::text::{Text, results};
use crate::tui::terminal::Face;
use crate::tui::window::{Pager, mode};

const SPECTATOR: &str = "spectator";
const EXAMPLES: &str = "Examples:
  playhouse replay match.jsonl --view Ana
  playhouse replay match.jsonl --verify";

/// Show a match again from its journal, or check the journal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    /// A journal from the log folder
    file: PathBuf,
    /// Show it as this player saw it [default: spectator]
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
    /// Only check that every action is legal and that the outcome follows from them
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    output: OutputFlags,
}

impl Replay {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let json = self.output.json;
        let journal = ParsedJournal::read(&self.file)?;
        let viewer = self
            .view
            .as_ref()
            .map_or(Ok(Viewer::Spectator), |name| viewer_named(&journal, name))?;
        let game = game_of(catalog, &journal)?;
        let viewer = Some(viewer).filter(|_| !self.verify && !json);
        if let Some(viewer) = viewer.filter(|_| self.output.face() == Face::Screen)
            && let Some(mut page) = game.clone().viewer(&journal, viewer)?
        {
            Signals::catch()?.or(async { Pager::open()?.run(page.as_mut()).await }).await;
            return Ok(());
        }
        mode::leave();
        let report = game.replay(&journal, viewer, &mut output::print)?;
        if self.verify && !json {
            output::print(&format!("Verified: all {} actions are legal.", report.actions).into());
        }
        print_result(game.name(), &report, json);
        Ok(())
    }
}

pub fn viewer_named(journal: &ParsedJournal, wanted: &str) -> Result<Viewer, Failure> {
    let names = journal.names()?;
    let players: Vec<_> = names.seats().map(|seat| names.of(seat).to_string()).collect();
    let known = players.iter().map(String::as_str).chain([SPECTATOR]);
    // Players may differ in letter case alone.
    let exact = players.iter().position(|name| name == wanted);
    let index = exact.map_or_else(|| choose("player", wanted, known), Ok);
    let index = index.map_err(|error| error.at(&Origin::argument("--view", wanted)))?;
    Ok(names.seats().nth(index).into())
}

pub fn game_of<'a>(
    catalog: &'a Catalog,
    journal: &ParsedJournal,
) -> Result<&'a Arc<dyn AnyGame>, JournalError> {
    catalog.find(&journal.header.game.clone().into()).map_err(|_| JournalError::OtherGame {
        path: journal.path.clone(),
        game: journal.header.game.clone(),
    })
}

/// Checks a journal, and prints its result alone.
pub fn summarize(
    catalog: &Catalog,
    journal: &ParsedJournal,
    wants_json: bool,
) -> Result<(), Failure> {
    let game = game_of(catalog, journal)?;
    print_result(game.name(), &game.replay(journal, None, &mut |_| {})?, wants_json);
    Ok(())
}

fn print_result(game: &str, report: &Report, wants_json: bool) {
    if wants_json {
        return output::print_json(game, report);
    }
    output::print(&match &report.end {
        End::Decided(outcome) => results(outcome, &report.names),
        End::Failed(_) => Text::from("The game itself failed, so nobody won."),
        End::Expired | End::Suspended | End::Interrupted(_) => {
            Text::from("The match is not finished.")
        }
    });
}

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::OutputFlags;
use super::show_output::ShowOutput;
use super::signals::Signals;
use super::{Failure, output};
use crate::config::{Origin, choose};
use crate::engine::{self, GameEntry, Games, Timeline};
use crate::journal::ParsedJournal;
use crate::model::Viewer;
use crate::registry::Catalog;
use crate::runtime::{End, Report};
use crate::text::{Text, results, shell_quoted};
use crate::tui::DisplayMode;
use crate::tui::replay::{ReplayViewer, narrate};
use crate::tui::terminal::{Pager, mode};
use crate::web;

const SPECTATOR: &str = "spectator";
const EXAMPLES: &str = "Examples:
  playhouse replay match.jsonl --view Ana
  playhouse replay match.jsonl --verify
  playhouse replay match.jsonl --html match.html --show-output notes";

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
    /// Write one file that plays it in a browser, with every player's view
    #[arg(long, value_name = "OUT.html", conflicts_with_all = ["view", "verify", "json", "console"])]
    html: Option<PathBuf>,
    /// How much of what the agents wrote to show
    #[arg(long, value_name = "WHAT", value_enum, default_value_t, ignore_case = true)]
    show_output: ShowOutput,
    #[command(flatten)]
    output: OutputFlags,
}

impl Replay {
    pub fn of_journal(file: PathBuf) -> Self {
        let (show_output, output) = (ShowOutput::default(), OutputFlags::default());
        Self { file, view: None, verify: false, html: None, show_output, output }
    }

    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let (mut journal, level) = (ParsedJournal::read(&self.file)?, self.show_output.into());
        let viewer = self.view.as_ref().map(|name| viewer_named(&journal, name)).transpose()?;
        let viewer = viewer.unwrap_or(Viewer::Spectator);
        if self.output.json {
            return print_summary(&catalog.games, &journal, true);
        }
        let game = catalog.games.of_journal(&journal)?;
        if let Some(out) = &self.html {
            let page = web::saved_replay(&catalog.web_game(game), &journal, level)
                .map_err(Failure::because)?;
            return write_page(out, &page);
        }
        journal.limit_output(level);
        let frontend = catalog.frontend(game);
        if !self.verify && self.output.display_for(frontend) == DisplayMode::FullScreen {
            let timeline = Timeline::load(game, &journal)?;
            if let Some(mut page) = ReplayViewer::new(frontend, timeline, viewer, journal.names()?)
            {
                Signals::catch()?.or(async { Pager::open()?.run(&mut page).await }).await;
                return Ok(());
            }
        }
        mode::leave();
        let replay = engine::Replay::new(game, &journal)?;
        let report = if self.verify {
            let report = replay.into_report()?;
            output::print(&format!("Verified: all {} actions are legal.", report.actions).into());
            report
        } else {
            narrate(frontend, &journal, replay, viewer, output::print)?
        };
        print_result(game, &report, false);
        Ok(())
    }
}

/// It replaces only another page, so that a slip of the shell costs no journal.
fn write_page(out: &Path, page: &str) -> Result<(), Failure> {
    let shown = shell_quoted(out);
    let is_page = out
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    if out.exists() && !(is_page && out.is_file()) {
        return Err(Failure::because(format!(
            "{shown} exists, and is not an .html file; name another file"
        )));
    }
    fs::write(out, page).map_err(|error| {
        Failure::because(format!("cannot write {shown}: {error}; name another file"))
    })?;
    output::note(format_args!("Wrote {shown}. Open it in a browser."));
    Ok(())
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

/// Checks a journal, and prints only its result.
pub fn print_summary(
    games: &Games,
    journal: &ParsedJournal,
    wants_json: bool,
) -> Result<(), Failure> {
    let game = games.of_journal(journal)?;
    print_result(game, &engine::Replay::new(game, journal)?.into_report()?, wants_json);
    Ok(())
}

fn print_result(game: &GameEntry, report: &Report, wants_json: bool) {
    if wants_json {
        return output::print_json(game.name(), report);
    }
    output::print(&match &report.end {
        End::Decided(outcome) => results(outcome, &report.names, game.wording.score_text),
        End::Failed(_) => Text::from("The game itself failed, so nobody won."),
        End::Expired | End::Suspended | End::Interrupted(_) => {
            Text::from("The match is not finished.")
        }
    });
}

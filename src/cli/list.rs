use clap::Args;

use super::{Failure, output};
use crate::config::{Located, Program};
use crate::engine::{GameEntry, OptionInfo};
use crate::registry::Catalog;
use crate::text::{Style, Text, range_text};

const LINE_WIDTH: usize = 80;
const EXAMPLES: &str = "Examples:
  playhouse list
  playhouse list dungeon";

/// List the games, their presets, options and defaults, and their agents
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// Only this game
    game: Option<String>,
}

impl List {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let games = match self.game {
            Some(game) => vec![catalog.games.find(&Located::argument("list", &game))?],
            None => catalog.games.iter().collect(),
        };
        for game in games {
            output::print(&describe(game));
        }
        let installed: Vec<_> = Program::installed().into_iter().map(|(name, _)| name).collect();
        if !installed.is_empty() {
            output::print(&format!("Agents in ./agents: {}", installed.join(", ")).into());
        }
        output::print(
            &"A seat may also be human, remote, an agent's folder, or exec:COMMAND.".into(),
        );
        Ok(())
    }
}

fn describe(game: &GameEntry) -> Text {
    let seats = range_text(game.spec.seats());
    let options: Vec<_> = game.options().iter().map(|option| row("", option)).collect();
    let presets = game.presets.iter().map(|it| (it.name.to_owned(), it.summary.to_owned()));
    let presets: Vec<_> = presets.collect();
    let agents = game.agents.iter().flat_map(|agent| {
        let settings = agent.settings().into_iter().map(|option| row("  ", &option));
        [(agent.name.to_owned(), agent.summary.to_owned())].into_iter().chain(settings)
    });
    let agents: Vec<_> = agents.collect();
    let width =
        presets.iter().chain(&options).chain(&agents).map(|(key, _)| key.len()).max().unwrap_or(0);

    let mut text = Text::of(Style::BOLD, game.name());
    text.plain(format_args!(": {}\n", game.summary));
    text.plain(format_args!("  Seats: {seats}; by default {}\n", game.default_seats.join(", ")));
    for (heading, rows) in [
        ("Presets, for --preset:", presets),
        ("Options, for --set:", options),
        ("Agents, and their settings:", agents),
    ] {
        if !rows.is_empty() {
            text.plain(format_args!("  {heading}\n"));
        }
        for (key, description) in rows {
            let first = format!("    {key:width$}  ");
            let rest = " ".repeat(first.len());
            let layout =
                textwrap::Options::new(LINE_WIDTH).initial_indent(&first).subsequent_indent(&rest);
            text.plain(textwrap::fill(&description, layout)).end_line();
        }
    }
    text.end_line();
    text
}

fn row(indent: &str, option: &OptionInfo) -> (String, String) {
    let default = option.default_text().map(|text| format!("={text}")).unwrap_or_default();
    (format!("{indent}{}{default}", option.key), option.description.clone())
}

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;
use itertools::Itertools;

use super::{Failure, output};
use crate::registry::Catalog;

const EXAMPLES: &str = "Examples:
  playhouse completions bash > ~/.local/share/bash-completion/completions/playhouse
  playhouse completions fish > ~/.config/fish/completions/playhouse.fish
  playhouse completions zsh > ~/.zfunc/_playhouse";

/// Print a script that completes commands, flags and names in a shell
///
/// Save it where your shell looks, as below. Make that folder first, and for zsh add it to `fpath`.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, all: Command, catalog: &Catalog) -> Result<(), Failure> {
        let mut all =
            all.mut_subcommands(|command| command.mut_args(|arg| self.with_names(arg, catalog)));
        // The generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut all, output::command_name(), &mut script);
        output::print_line(String::from_utf8_lossy(script.trim_ascii_end()));
        Ok(())
    }

    /// Offers the games, presets or built-in agents. Where a path may be given too, only bash offers both.
    fn with_names(&self, arg: Arg, catalog: &Catalog) -> Arg {
        let kind = arg.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
        let is_bash = self.shell == Shell::Bash;
        let names = if kind == "GAME" || (is_bash && kind.starts_with("GAME")) {
            catalog.games.names()
        } else if is_bash && kind.ends_with("PLAYER") {
            catalog.games.agent_names()
        } else if arg.get_long() == Some("preset") {
            let presets = catalog.games.iter().flat_map(|game| &game.presets);
            presets.map(|preset| preset.name).unique().collect()
        } else {
            return arg;
        };
        arg.value_parser(PossibleValuesParser::new(names))
    }
}

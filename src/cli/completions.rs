use clap::{Args, Command};
use clap_complete::Shell;

use super::{Failure, output};

const EXAMPLES: &str = "Examples:
  playhouse completions bash > ~/.local/share/bash-completion/completions/playhouse
  playhouse completions fish > ~/.config/fish/completions/playhouse.fish";

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut all: Command) -> Result<(), Failure> {
        // The generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut all, output::program(), &mut script);
        output::print_line(String::from_utf8_lossy(script.trim_ascii_end()));
        Ok(())
    }
}

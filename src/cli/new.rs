use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::{Failure, output};
use crate::text::{Style, Text, shell_quoted};

const EXAMPLES: &str = "Examples:
  playhouse new my-bot
  playhouse new my-bot --template node
  playhouse new agents/llm --template llm";

/// Write the folder of a new agent, which already plays
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct New {
    /// The folder to write. It may exist, but no file in it is overwritten
    dir: PathBuf,
    /// What to start from
    #[arg(long, value_enum, default_value_t = Template::Python, ignore_case = true)]
    template: Template,
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    /// Plays at random. Needs Python 3.10 or later
    Python,
    /// Plays at random. Needs Node 18 or later
    Node,
    /// Asks a language model at an OpenAI-compatible endpoint. Needs Python 3.10 or later
    Llm,
}

struct TemplateFile {
    name: &'static str,
    contents: &'static str,
}

/// Embeds these files of a folder in `agents`.
macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        &[$(TemplateFile {
            name: $name,
            contents: include_str!(concat!("../../agents/", $folder, "/", $name)),
        }),+]
    };
}

impl Template {
    fn files(self) -> &'static [TemplateFile] {
        match self {
            Self::Python => embed!("starter": "agent.toml", "bot.py"),
            Self::Node => embed!("starter-node": "agent.toml", "bot.mjs"),
            Self::Llm => embed!("llm":
                "agent.toml", "bot.py", "endpoint.py", "key.py", "prompts.py", "settings.py"),
        }
    }

    /// What to edit, and then what to type.
    fn next_steps(self, dir: &Path) -> Text {
        let file = |name| shell_quoted(&dir.join(name));
        let agent = shell_quoted(&as_player(dir));
        let edit_and_rate = |program| {
            let commands = vec![
                format!("check {agent}"),
                format!("play battleship --seat human --seat {agent}"),
                format!("arena battleship --agent {agent} --agent greedy"),
            ];
            (
                format!("It plays at random until you change `choose` in {}.", file(program)),
                commands,
            )
        };
        let (advice, commands) = match self {
            Self::Python => edit_and_rate("bot.py"),
            Self::Node => edit_and_rate("bot.mjs"),
            Self::Llm => (
                format!(
                    "Set `url` and `model` in {}.\n\
                     If the endpoint needs a key, put it in the environment variable OPENAI_API_KEY.",
                    file("agent.toml")
                ),
                vec![
                    format!("play minesweeper --seat {agent}"),
                    format!("arena battleship --agent {agent} --agent greedy --games 2"),
                ],
            ),
        };
        let mut text = Text::from(format!("{advice}\n\nNext:\n"));
        for command in commands {
            text.styled(Style::BOLD, format_args!("  {} {command}", output::command_name()));
            text.end_line();
        }
        text
    }
}

impl New {
    pub fn run(self) -> Result<(), Failure> {
        let (files, dir) = (self.template.files(), shell_quoted(&self.dir));
        let refuse = |why: String| Failure::because(format!("{why}; name another folder"));
        if self.dir.to_str().is_none() {
            return Err(refuse(format!("the path of an agent must be UTF-8, and {dir} is not")));
        }
        // A broken link counts too, since writing would follow it.
        let is_taken = |path: &Path| path.symlink_metadata().is_ok();
        if is_taken(&self.dir) && !self.dir.is_dir() {
            return Err(refuse(format!("{dir} exists, and is not a folder")));
        }
        let names = || files.iter().map(|file| file.name);
        let taken = names().filter(|name| is_taken(&self.dir.join(name))).join(", ");
        if !taken.is_empty() {
            return Err(refuse(format!("{dir} already has {taken}, so nothing was written")));
        }
        write_all(&self.dir, files)
            .map_err(|error| refuse(format!("cannot write {dir}: {error}")))?;
        let mut text = Text::from(format!("Wrote {dir}: {}.\n", names().join(", ")));
        output::print(text.append(self.template.next_steps(&self.dir)));
        Ok(())
    }
}

/// Leaves none of the files if one fails, so that the command can be run again.
fn write_all(dir: &Path, files: &[TemplateFile]) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|file| {
        let path = dir.join(file.name);
        let mut new = File::create_new(&path)?;
        created.push(path);
        new.write_all(file.contents.as_bytes())
    });
    if written.is_err() {
        for path in created {
            fs::remove_file(path).ok();
        }
    }
    written
}

/// The folder as a PLAYER, which cannot be taken for a name, a flag or a command.
fn as_player(dir: &Path) -> PathBuf {
    match dir.components().next() {
        Some(Component::Normal(_)) => Path::new(".").join(dir),
        _ => dir.into(),
    }
}

//! The command line: a file for each command, and the pieces that they share.

mod address;
mod arena;
mod asking;
mod check;
mod completions;
mod diagnostics;
mod export;
mod failure;
mod flags;
mod hosting;
mod join;
mod list;
mod listen;
mod menu;
mod output;
mod play;
mod programs;
mod replay;
mod resume;
mod saved;
mod schema;
mod serve;
mod signals;
mod sitting;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;

use crate::engine::Catalog;
use crate::players::stop_all_children;
use crate::server::Workers;
use crate::tui::window::mode;

/// Referees games between people, programs and remote players.
#[derive(Parser)]
#[command(
    name = "playhouse",
    version,
    after_help = "At a terminal, `playhouse` alone opens a menu."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Play(play::Play),
    Join(join::Join),
    Resume(resume::Resume),
    Replay(replay::Replay),
    Export(export::Export),
    Serve(serve::Serve),
    Arena(arena::Arena),
    Check(check::Check),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

/// Runs the `playhouse` command line with the games of `catalog`, on the process's arguments.
///
/// It takes over the process's signals, panic hook and tracing subscriber, so call it from `main`.
pub fn run(catalog: &Catalog) -> ExitCode {
    diagnostics::hook_panics();
    let done = match Cli::parse().command {
        None if mode::is_possible() => on_actors(async |workers| menu::run(catalog, workers).await),
        None => Cli::command().print_help().map_err(Failure::from),
        Some(Command::List(list)) => list.run(catalog),
        Some(Command::Replay(replay)) => on_actors(async |_| replay.run(catalog).await),
        Some(Command::Export(export)) => export.run(catalog),
        Some(Command::Play(play)) => on_actors(async |workers| play.run(catalog, workers).await),
        Some(Command::Join(join)) => on_actors(async |_| join.run(catalog).await),
        Some(Command::Arena(arena)) => on_actors(async |_| arena.run(catalog).await),
        Some(Command::Check(check)) => on_actors(async |_| check.run(catalog).await),
        Some(Command::Schema(schema)) => schema.run(catalog),
        Some(Command::Completions(completions)) => completions.run(Cli::command(), catalog),
        Some(Command::Serve(serve)) => serve.run(catalog),
        Some(Command::Resume(resume)) => {
            on_actors(async |workers| resume.run(catalog, workers).await)
        }
    };
    mode::leave();
    done.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

/// Runs a command with this thread as its only worker.
fn on_actors(command: impl AsyncFnOnce(Workers) -> Result<(), Failure>) -> Result<(), Failure> {
    let (workers, runtime) = Workers::start(NonZeroUsize::MIN, None)?;
    let done = runtime.block_on(command(workers));
    runtime.block_on(stop_all_children());
    done
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> =
                help.lines().skip(1).filter_map(|line| line.split(" > ").next()).collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let words = shlex::split(example).unwrap();
                assert!(
                    words[1] == command.get_name() && Cli::try_parse_from(words).is_ok(),
                    "{example}"
                );
            }
        }
    }
}

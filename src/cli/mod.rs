//! The command line: a file for each command, and the pieces that they share.

mod access;
mod address;
mod arena;
mod check;
mod completions;
mod diagnostics;
mod export;
mod failure;
mod flags;
mod join;
mod last_host;
mod list;
mod listen;
mod listeners;
mod local_host;
mod match_output;
mod menu;
mod nats_flags;
mod new;
mod operator_log;
mod output;
mod pages;
mod play;
mod program_flags;
mod questions;
mod record_text;
mod rematch;
mod replay;
mod resume;
mod schema;
mod serve;
mod show_output;
mod signals;
mod stats;
mod usage;
mod web;
mod worker;

use std::pin::Pin;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;

use crate::players::{sandbox, stop_all_children};
use crate::registry::Catalog;
use crate::runtime::executor;
use crate::tui::terminal::{enable_escapes, mode};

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
    /// Play in a browser, and send friends a link
    #[command(after_help = web::EXAMPLES)]
    Web(web::Web),
    Join(join::Join),
    Resume(resume::Resume),
    Replay(replay::Replay),
    Stats(stats::Stats),
    Export(export::Export),
    Serve(serve::Serve),
    Arena(Box<arena::Arena>),
    Worker(worker::Worker),
    New(new::New),
    Check(check::Check),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

/// Runs the `playhouse` command line with the games of `catalog`, on the process's arguments.
///
/// It takes over the process's signals, panic hook and tracing subscriber, so call it from `main`.
/// `--sandbox` starts this program again to confine an agent, so before the call `main` should start
/// no thread and print nothing.
pub fn run(catalog: &Catalog) -> ExitCode {
    if let Some(code) = sandbox::run_if_stage() {
        return code;
    }
    diagnostics::hook_panics();
    enable_escapes();
    let cli = Cli::try_parse().unwrap_or_else(|error| usage::explain(error, catalog).exit());
    let done = match cli.command {
        None if mode::is_possible() => block_on(menu::run(catalog)),
        None => Cli::command().print_help().map_err(Failure::from),
        Some(Command::List(list)) => list.run(catalog),
        Some(Command::Play(play)) => block_on(play.run(catalog)),
        Some(Command::Web(web)) => block_on(web.run(catalog)),
        Some(Command::Join(join)) => block_on(join.run(catalog)),
        Some(Command::Resume(resume)) => block_on(resume.run(catalog)),
        Some(Command::Replay(replay)) => block_on(replay.run(catalog)),
        Some(Command::Stats(stats)) => stats.run(catalog),
        Some(Command::Export(export)) => export.run(catalog),
        Some(Command::Serve(serve)) => block_on(serve.run(catalog)),
        Some(Command::Arena(arena)) => block_on(arena.run(catalog)),
        Some(Command::Worker(worker)) => block_on(worker.run(catalog)),
        Some(Command::New(new)) => new.run(),
        Some(Command::Check(check)) => block_on(check.run(catalog)),
        Some(Command::Schema(schema)) => schema.run(catalog),
        Some(Command::Completions(completions)) => completions.run(Cli::command(), catalog),
    };
    mode::leave();
    done.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

/// Runs a command on a runtime for actors, and then stops any agents that it has left running.
fn block_on(command: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let runtime = executor()?;
    let command: Pin<Box<dyn Future<Output = _>>> = Box::pin(command);
    let done = runtime.block_on(command);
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

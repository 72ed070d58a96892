use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, value_parser};
use tracing::level_filters::LevelFilter;

use super::flags::LogFlags;
use super::nats_flags::NatsFlags;
use super::program_flags::ProgramFlags;
use super::signals::Signals;
use super::{Failure, diagnostics, output};
use crate::arena::{self, ArenaEvent, WorkerOptions};
use crate::config::{ArenaConfig, ConfigError};
use crate::model::printable;
use crate::players::thread_count;
use crate::registry::Catalog;
use crate::text::counted;

const EXAMPLES: &str = "Examples:
  playhouse worker --nats nats://broker:4222 --fetch-agents
  playhouse worker --nats nats://broker:4222 --agents class --jobs 4
  playhouse worker ladder.toml";

/// Play the matches of arenas on other machines
#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("log_dir", |it| it.help("The folder for diagnostics")),
    mut_arg("no_log", |it| it.help("Write no diagnostics"))
)]
pub struct Worker {
    /// A tournament's file, for its broker, its [hand_ins] and its limits on programs
    #[arg(value_name = "FILE.toml")]
    file: Option<PathBuf>,
    /// Play the agents in this folder, when an arena has the same code
    #[arg(long = "agents", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Get other agents from their arena, and run them only in the sandbox (Linux only)
    #[arg(long)]
    fetch_agents: bool,
    /// Matches at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    logs: LogFlags,
    #[command(flatten)]
    nats: NatsFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Worker {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let mut file = self.file.as_deref().map(ArenaConfig::load).transpose()?.unwrap_or_default();
        if !self.folders.is_empty() {
            file.hand_ins.folders.clone_from(&self.folders);
        }
        let options = WorkerOptions {
            nats: self.nats.apply_to(file.nats),
            hand_ins: file.hand_ins,
            programs: self.programs.apply_to(file.programs),
            fetches_agents: self.fetch_agents,
            jobs: thread_count(self.jobs.map_or(0, usize::from)),
            command_name: output::command_name(),
            on_event: Arc::new(print),
        };
        if options.nats.url.is_none() {
            let error = ConfigError::new("a worker needs a broker");
            return Err(error.help("add --nats URL, with the URL that the arena has").into());
        }
        let mut signals = Signals::catch()?;
        diagnostics::start(self.logs.folder(None), LevelFilter::WARN);
        if !options.hand_ins.folders.is_empty() && !options.programs.sandbox {
            output::note(
                "These agents run as you, unless their arena or this worker has --sandbox.",
            );
        }
        let played = arena::run_worker(&catalog.games, options, signals.next()).await?;
        output::note(format_args!("Stopped after {}.", counted(played, "match")));
        Ok(())
    }
}

fn print(event: ArenaEvent<'_>) {
    if let ArenaEvent::Notice(line) = event {
        output::note(printable(line));
    }
}

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use tracing::level_filters::LevelFilter;

use super::flags::{LineupFlags, LogFlags, OutputFlags, names_a_file};
use super::hosting::Host;
use super::listen::ListenFlags;
use super::programs::Programs;
use super::resume::Resume;
use super::saved::{self, Choice};
use super::signals::Signals;
use super::{Failure, diagnostics, output};
use crate::config::{ConfigError, Located, MatchConfig, Node, Program};
use crate::engine::{AnyGame, Catalog, Lineup, PreparedMatch, Role};
use crate::journal::{LogFolder, ParsedJournal, draw_seed};
use crate::model::Seed;
use crate::server::Workers;

const EXAMPLES: &str = "Examples:
  playhouse play naval-war
  playhouse play battleship --seat Ana=human --seat remote --lan
  playhouse play battleship --seat greedy --seat expert --set size=10 --seed 7 --json
  playhouse play config/agents.toml";

/// Play one match; it listens if a seat is remote
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// A game from `playhouse list`, or a config file
    #[arg(value_name = "GAME|FILE.toml")]
    what: String,
    /// A game option; dotted keys reach into tables
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Repeat a match [default: drawn from the operating system]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    lineup: LineupFlags,
    #[command(flatten)]
    network: ListenFlags,
    #[command(flatten)]
    logs: LogFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Whether no saved game is to be offered, since the person has chosen a new one already.
    #[arg(skip)]
    is_fresh: bool,
}

impl Play {
    pub async fn run(self, catalog: &Catalog, workers: Workers) -> Result<(), Failure> {
        let mut signals = Signals::catch()?;
        let config = self.config()?;
        let game = catalog.find(&config.game)?;
        let (options, mut lineup) = self.over(&config, game.as_ref())?;
        let seed = self.seed.or(config.seed).unwrap_or_else(draw_seed);
        Programs::new(catalog, &mut signals).resolve_all(&mut lineup.seats).await?;
        let folder = self.logs.folder(config.log_dir);
        diagnostics::start(folder.clone(), LevelFilter::INFO);
        let prepared = game.clone().stage(&options, seed, &lineup)?;

        if let Some(saved) = self.saved_to_offer(game, &prepared, config.seed, folder.as_slice()) {
            match signals
                .or(saved::offer(&saved, self.output.face_for(game.as_ref())))
                .await
                .flatten()
            {
                Some(Choice::Saved) => {
                    return self.into_resume(saved.path).run(catalog, workers).await;
                }
                Some(Choice::New) => {}
                None => return Ok(()),
            }
        }
        let access =
            self.network.over_config(config.listen.as_ref(), config.password.as_deref())?;
        let (output, signals) = (&self.output, &mut signals);
        let lockstep = self.lineup.lockstep || config.lockstep;
        let host = Host { game, lineup, lockstep, folder, output, signals, workers };
        let opened = host.open(prepared, access)?;
        host.run(opened).await
    }

    #[must_use]
    pub fn fresh(self) -> Self {
        Self { is_fresh: true, ..self }
    }

    /// Finds what is wrong with its options, seats or address, and starts nothing.
    pub fn check(&self, catalog: &Catalog) -> Result<(), ConfigError> {
        let config = self.config()?;
        let game = catalog.find(&config.game)?;
        let (options, mut lineup) = self.over(&config, game.as_ref())?;
        for seat in &mut lineup.seats {
            if !catalog.is_built_in(&seat.player.value) {
                seat.program = Program::find(&seat.player, &seat.base)?.map(Arc::new);
            }
        }
        game.clone().stage(&options, Seed(0), &lineup)?;
        self.network.over((None, None)).map(drop)
    }

    /// Lays the flags over what a file has.
    fn over(
        &self,
        config: &MatchConfig,
        game: &dyn AnyGame,
    ) -> Result<(Node, Lineup), ConfigError> {
        let lineup =
            Lineup { seats: config.seats.clone(), clock: config.clock, ..Lineup::default() };
        let options = config.options.clone().with_settings(&self.settings)?;
        Ok((game.read_folders(options)?, self.lineup.over(lineup)?))
    }

    /// A person who plays alone at a terminal is offered the game that they left.
    fn saved_to_offer(
        &self,
        game: &Arc<dyn AnyGame>,
        prepared: &PreparedMatch,
        seed: Option<Seed>,
        folders: &[LogFolder],
    ) -> Option<ParsedJournal> {
        let is_alone = game.is_solitaire() && prepared.count(Role::Human) == 1;
        let wants_any = self.seed.or(seed).is_none() && !self.is_fresh;
        let options =
            (!self.settings.is_empty() || names_a_file(&self.what)).then(|| prepared.options());
        (is_alone && wants_any && output::is_interactive())
            .then(|| saved::left_unfinished(folders, prepared.game, options))?
    }

    fn into_resume(self, journal: PathBuf) -> Resume {
        let Self { lineup, network, logs, output, .. } = self;
        Resume { what: Some(journal), lineup, network, logs, output }
    }

    fn config(&self) -> Result<MatchConfig, ConfigError> {
        if names_a_file(&self.what) {
            return MatchConfig::load(Path::new(&self.what));
        }
        Ok(MatchConfig::of_game(Located::argument("play", &self.what)))
    }
}

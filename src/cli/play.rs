use std::path::Path;

use clap::Args;
use tracing::level_filters::LevelFilter;

use super::flags::{HostFlags, LineupFlags, names_a_file};
use super::local_host::{BoundMatch, LocalHost};
use super::questions::{self, SavedOrNew};
use super::resume::Resume;
use super::signals::Signals;
use super::{Failure, diagnostics, output};
use crate::config::{ConfigError, Located, MatchConfig};
use crate::engine::{Lineup, PreparedMatch, Programs, Restrictions, Role, saved_matches};
use crate::journal::{LogFolder, ParsedJournal, draw_seed};
use crate::model::Seed;
use crate::registry::Catalog;

const EXAMPLES: &str = "Examples:
  playhouse play naval-war
  playhouse play battleship --seat Ana=human --seat remote --lan
  playhouse play battleship --seat greedy --seat expert --set size=10 --seed 7 --json
  playhouse play config/agents.toml";

/// Play one match, and host it if a seat is remote
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// A game from `playhouse list`, or a config file
    #[arg(value_name = "GAME|FILE.toml")]
    what: String,
    /// A named set of options, which `playhouse list` shows; --set goes over it
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Set a game option; write a nested one as table.key
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// The random seed, to repeat a match [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    lineup: LineupFlags,
    #[command(flatten)]
    host: HostFlags,
}

impl Play {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let config = self.config()?;
        let mut signals = Signals::catch()?;
        let new = NewMatch::prepare(catalog, config, &self.host, &mut signals).await?;
        if let Some(saved) = self.saved_to_offer(&new) {
            let display = self.host.output.display_for(catalog.frontend(&new.prepared.game));
            match signals.or(questions::saved_or_new(&saved, display)).await.flatten() {
                Some(SavedOrNew::Saved) => {
                    let resume =
                        Resume { what: Some(saved.path), lineup: self.lineup, host: self.host };
                    return resume.run(catalog).await;
                }
                Some(SavedOrNew::New) => {}
                None => return Ok(()),
            }
        }
        new.host(catalog, &self.host, &mut signals).await
    }

    /// The file, if one is named, with the flags applied.
    fn config(&self) -> Result<MatchConfig, ConfigError> {
        let file = if names_a_file(&self.what) {
            MatchConfig::load(Path::new(&self.what))?
        } else {
            MatchConfig::of_game(Located::argument("play", &self.what))
        };
        let options = file.options.with_settings(&self.settings)?;
        let Lineup { seats, clock, .. } =
            self.lineup.apply_to(Lineup { clock: file.clock, ..Lineup::of(file.seats) })?;
        let (seed, lockstep) = (self.seed.or(file.seed), self.lineup.lockstep || file.lockstep);
        let preset =
            self.preset.as_ref().map(|name| Located::argument("--preset", name)).or(file.preset);
        Ok(MatchConfig { preset, options, seats, clock, seed, lockstep, ..file })
    }

    /// A person who plays alone at a terminal is offered the game that they left.
    fn saved_to_offer(&self, new: &NewMatch) -> Option<ParsedJournal> {
        let NewMatch { prepared, config, folder } = new;
        let is_alone =
            prepared.game.spec.is_single_player() && !prepared.seats_of(Role::Human).is_empty();
        if !is_alone || config.seed.is_some() || !output::is_interactive() {
            return None;
        }
        let options =
            (!self.settings.is_empty() || self.preset.is_some() || names_a_file(&self.what))
                .then(|| prepared.options());
        saved_matches::unfinished_solo(folder.as_slice(), &prepared.game, options.as_ref())
    }
}

/// Plays a new match, as `play` would with no other flags.
pub async fn run_new(catalog: &Catalog, config: MatchConfig) -> Result<(), Failure> {
    let (flags, mut signals) = (HostFlags::default(), Signals::catch()?);
    NewMatch::prepare(catalog, config, &flags, &mut signals)
        .await?
        .host(catalog, &flags, &mut signals)
        .await
}

struct NewMatch {
    config: MatchConfig,
    prepared: PreparedMatch,
    folder: Option<LogFolder>,
}

impl NewMatch {
    async fn prepare(
        catalog: &Catalog,
        config: MatchConfig,
        flags: &HostFlags,
        signals: &mut Signals,
    ) -> Result<Self, Failure> {
        let game = catalog.games.find(&config.game)?;
        let options = game.local_options(config.preset.as_ref(), config.options.clone())?;
        let mut lineup = Lineup { clock: config.clock, ..Lineup::of(config.seats.clone()) };
        let policy = flags.programs.apply_to(config.programs.clone());
        let restrictions = Restrictions::new(policy, flags.logs.paths(config.log_dir.clone()))?;
        let warn = |line: &str| super::output::note(line);
        let mut programs =
            Programs::new(&catalog.games).restricted(restrictions).with_warnings(&warn);
        signals.unless_stopped(programs.resolve_all(&mut lineup.seats)).await??;
        let folder = flags.logs.folder(config.log_dir.clone());
        diagnostics::start(folder.clone(), LevelFilter::INFO);
        let mut prepared =
            PreparedMatch::new(game, &options, config.seed.unwrap_or_else(draw_seed), &lineup)?;
        prepared.is_seed_chosen = config.seed.is_some();
        Ok(Self { config, prepared, folder })
    }

    async fn host(
        self,
        catalog: &Catalog,
        flags: &HostFlags,
        signals: &mut Signals,
    ) -> Result<(), Failure> {
        let Self { config, prepared, folder } = self;
        let access = flags.network.apply_to_config(config.network)?;
        let bound = BoundMatch::bind(
            prepared,
            access,
            &flags.logs.certificate_folder(config.log_dir),
            config.lockstep,
        )?;
        LocalHost { catalog, folder, flags, signals }.run_new(bound).await
    }
}

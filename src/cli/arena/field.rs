//! Who enters a tournament. Every agent is checked before any match is played.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::arena::Entrant;
use crate::cli::programs::Programs;
use crate::cli::signals::Signals;
use crate::cli::{Failure, output};
use crate::config::{ArenaConfig, ConfigError, Origin, Program, SeatConfig};
use crate::engine::{AnyGame, Catalog, Lineup, PreparedMatch, Role};
use crate::model::{Name, Seed, printable};
use crate::players::Child;

pub struct Field {
    pub agents: Vec<Arc<Entrant>>,
    /// The name of each agent from a folder of them that cannot play, and why.
    pub skipped: Vec<(String, String)>,
    pub players: usize,
    /// Made complete.
    pub options: Value,
}

impl Field {
    pub async fn gather(
        catalog: &Catalog,
        game: &Arc<dyn AnyGame>,
        config: &ArenaConfig,
        folders: &[PathBuf],
        signals: &mut Signals,
    ) -> Result<Self, Failure> {
        let mut named = config.agents.clone();
        if named.is_empty() && folders.is_empty() {
            named = game
                .agents()
                .into_iter()
                .map(|agent| SeatConfig::of_player(agent.to_owned().into()))
                .collect();
        }
        let about = game.about();
        let is_lone = named.len() == 1 && folders.is_empty();
        let players = config.players.unwrap_or(if is_lone {
            *about.seats.start()
        } else {
            about.default_seats.len()
        });
        if !about.seats.contains(&players) {
            let (least, most) = about.seats.into_inner();
            let error = ConfigError::new(format!(
                "{} has {least} to {most} seats, not {players}",
                game.name()
            ));
            return Err(error.help("change --players").into());
        }
        let stage = |seat: &SeatConfig| {
            let lineup = Lineup {
                seats: vec![seat.clone(); players],
                clock: config.clock,
                ..Lineup::default()
            };
            Arc::clone(game).stage(&config.options, Seed(0), &lineup)
        };
        let any_agent = SeatConfig::of_player(
            game.agents().first().copied().unwrap_or_default().to_owned().into(),
        );
        let options = stage(&any_agent)?.options().clone();
        let mut field = Self { agents: Vec::new(), skipped: Vec::new(), players, options };

        let mut programs = Programs::for_agents(catalog, signals);
        for mut seat in named {
            programs.resolve(&mut seat).await?;
            field.enter(&seat, &stage(&seat)?)?;
        }
        for (name, folder) in members(folders)? {
            let mut seat = SeatConfig::of_player(
                Path::new(".").join(folder).to_string_lossy().into_owned().into(),
            );
            let checked = async {
                programs.resolve(&mut seat).await?;
                let prepared = stage(&seat)?;
                if let Some(program) = &seat.program {
                    programs.unless_stopped(greets(program)).await??;
                }
                Ok(prepared)
            };
            match checked.await {
                Ok(prepared) => field.enter(&seat, &prepared)?,
                Err(Failure::Usage(why)) => field.skip(&name, &why),
                Err(other) => return Err(other),
            }
        }
        if field.agents.len() < players {
            let error = ConfigError::new(format!(
                "matches of {players} need {players} agents, not {}",
                field.agents.len()
            ));
            return Err(error.help("add an --agent; the same one may be given twice").into());
        }
        Ok(field)
    }

    fn enter(&mut self, seat: &SeatConfig, prepared: &PreparedMatch) -> Result<(), ConfigError> {
        let record = &prepared.seats[0];
        if prepared.count(Role::Agent) == 0 {
            let error =
                ConfigError::new(format!("an arena is for agents, not `{}`", record.player));
            return Err(error.help("`playhouse play` seats people").at(&seat.player.origin));
        }
        let name = record.name.clone().unwrap_or_else(|| Name::shortened(&record.player));
        let name = name.made_unique(|name| self.agents.iter().any(|agent| agent.name == *name));
        self.agents.push(Arc::new(Entrant::new(name, seat, record)));
        Ok(())
    }

    fn skip(&mut self, name: &str, why: &ConfigError) {
        let (name, why) = (printable(name).into_owned(), printable(&why.to_string()).into_owned());
        output::note(format_args!("skipped {name}: {why}"));
        self.skipped.push((name, why));
    }
}

fn members(folders: &[PathBuf]) -> Result<Vec<(String, PathBuf)>, ConfigError> {
    let read = |folder: &PathBuf| {
        Program::folders_in(folder).map_err(|error| {
            let error = ConfigError::new(format!("cannot read {}: {error}", folder.display()));
            error
                .help("name a folder that has a folder for each agent")
                .at(&Origin::argument("--agents", &folder.to_string_lossy()))
        })
    };
    Ok(folders.iter().map(read).collect::<Result<Vec<_>, _>>()?.concat())
}

/// One that cannot even say hello would only hand out wins.
async fn greets(program: &Arc<Program>) -> Result<(), ConfigError> {
    let child = Child::spawn(program);
    let greeting = child.greeting().await;
    child.dismiss().await;
    greeting.map_err(|(_, why)| {
        let last_words = why.stderr.as_deref().and_then(|text| text.lines().last());
        let facts = [why.reason.as_deref(), why.received.as_deref(), last_words];
        ConfigError::new(facts.into_iter().flatten().collect::<Vec<_>>().join(": ")).help(format!(
            "{} check {} says more",
            output::program(),
            output::quoted(&program.folder)
        ))
    })
}

//! Who enters a tournament. Every agent is checked before any match is played.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::{ArenaError, ArenaEvent, ArenaOptions, Entrant};
use crate::config::{ArenaConfig, ConfigError, Origin, Program, SeatConfig};
use crate::engine::{
    GameEntry, Games, Lineup, PreparedMatch, Programs, RANDOM, Restrictions, Role,
};
use crate::model::{Name, Seed, printable};
use crate::players::Child;
use crate::text::shell_quoted;

pub struct Entrants {
    pub agents: Vec<Arc<Entrant>>,
    /// The name of each agent from a folder of them that cannot play, and why.
    pub skipped: Vec<(String, String)>,
    /// The seats of each match.
    pub players: usize,
    /// With every default filled in.
    pub game_options: Arc<Value>,
    names: HashSet<Name>,
}

impl Entrants {
    pub async fn gather(
        games: &Games,
        game: &Arc<GameEntry>,
        options: &ArenaOptions,
    ) -> Result<Self, ArenaError> {
        let ArenaOptions { config, agent_folders, command_name, on_event, .. } = options;
        let mut named = config.agents.clone();
        if named.is_empty() && agent_folders.is_empty() {
            named = game.agent_names().map(SeatConfig::named).collect();
        }
        let players = seat_count(game, config, named.len() == 1 && agent_folders.is_empty())?;
        let prepare = |seat: &SeatConfig| {
            let lineup = Lineup { clock: config.clock, ..Lineup::of(vec![seat.clone(); players]) };
            PreparedMatch::new(game, &config.options, Seed(0), &lineup)
        };
        let game_options = prepare(&SeatConfig::named(RANDOM))?.options().into();
        let mut entrants = Self {
            agents: Vec::new(),
            skipped: Vec::new(),
            players,
            game_options,
            names: HashSet::new(),
        };

        let private = agent_folders.iter().chain(&config.out).cloned();
        let restrictions = Restrictions::new(config.programs.clone(), private)?;
        let mut programs = Programs::for_agents(games).restricted(restrictions);
        let mut starts = StartCheck { game, command_name, passed: Vec::new() };
        for mut seat in named {
            programs.find(&mut seat)?;
            programs.build(&mut seat).await?;
            entrants.add(&seat, &prepare(&seat)?)?;
            starts.check(&seat).await?;
        }
        for (name, folder) in list_agents(agent_folders)? {
            let folder = Path::new(".").join(folder);
            let mut seat = SeatConfig::named(&folder.to_string_lossy());
            let checked = async {
                seat.program = Some(Program::load(&folder)?.into());
                programs.build(&mut seat).await?;
                let prepared = prepare(&seat)?;
                starts.check(&seat).await?;
                Ok(prepared)
            };
            match checked.await {
                Ok(prepared) => entrants.add(&seat, &prepared)?,
                Err(ArenaError::Config(why)) => {
                    let (name, why) = (printable(&name).into_owned(), why.to_string());
                    let reason = printable(&why).into_owned();
                    on_event(ArenaEvent::Skipped { name: &name, reason: &reason });
                    entrants.skipped.push((name, reason));
                }
                Err(other) => return Err(other),
            }
        }
        programs.restrictions.check_trust()?;
        let count = entrants.agents.len();
        if count < players {
            let error = ConfigError::new(format!(
                "matches of {players} need {players} agents, not {count}"
            ));
            return Err(error.help("add an --agent; the same one may be given twice").into());
        }
        Ok(entrants)
    }

    fn add(&mut self, seat: &SeatConfig, prepared: &PreparedMatch) -> Result<(), ConfigError> {
        let record = &prepared.seats[0];
        if prepared.seats_of(Role::Agent).is_empty() {
            let error =
                ConfigError::new(format!("an arena is for agents, not `{}`", record.player));
            return Err(error.help("people play with `playhouse play`").at(&seat.player.origin));
        }
        let name = record.name.clone().unwrap_or_else(|| Name::shortened(&record.player));
        let name = name.made_unique(|name| self.names.contains(name));
        self.names.insert(name.clone());
        self.agents.push(Arc::new(Entrant::new(name, seat, record)));
        Ok(())
    }
}

fn seat_count(
    game: &GameEntry,
    config: &ArenaConfig,
    is_alone: bool,
) -> Result<usize, ConfigError> {
    let (min, max) = game.spec.seats().into_inner();
    let players = config.players.unwrap_or(if is_alone { min } else { game.default_seats.len() });
    if !(min..=max).contains(&players) {
        let error =
            ConfigError::new(format!("{} has {min} to {max} seats, not {players}", game.name()));
        return Err(error.help("change --players"));
    }
    Ok(players)
}

fn list_agents(folders: &[PathBuf]) -> Result<Vec<(String, PathBuf)>, ConfigError> {
    let read = |folder: &PathBuf| {
        Program::folders_in(folder).map_err(|error| {
            ConfigError::new(format!("cannot read {}: {error}", folder.display()))
                .help("name a folder that has a folder for each agent")
                .at(&Origin::argument("--agents", &folder.to_string_lossy()))
        })
    };
    folders.iter().map(read).flatten_ok().collect()
}

/// Starts each program once. One that cannot even say hello would only give its opponents free wins.
struct StartCheck<'a> {
    game: &'a GameEntry,
    command_name: &'a str,
    passed: Vec<Arc<Program>>,
}

impl StartCheck<'_> {
    async fn check(&mut self, seat: &SeatConfig) -> Result<(), ArenaError> {
        let Some(program) = seat.program.as_ref().filter(|it| !self.passed.contains(it)) else {
            return Ok(());
        };
        let child = Child::spawn(program);
        let hello = child.wait_for_hello().await;
        child.stop().await;
        let Some((_, why)) = hello? else {
            self.passed.push(Arc::clone(program));
            return Ok(());
        };
        let last_error = why.stderr.as_deref().and_then(|text| text.lines().last());
        let facts = [why.reason.as_deref(), why.received.as_deref(), last_error];
        let (player, game) = (shell_quoted(Path::new(&program.player)), self.game.name());
        let error = ConfigError::new(printable(&facts.into_iter().flatten().join(": ")))
            .help(format!("{} check {player} --game {game} says more", self.command_name));
        Err(error.at(&seat.player.origin).into())
    }
}

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::tournament::{FirstRun, MAX_GAMES, MAX_SEATS};
use super::{ArchiveError, ArenaOptions, Entrant, Job, Tournament};
use crate::config::{ConfigError, SeatConfig};
use crate::engine::{GameEntry, Games, Lineup, PreparedMatch, RANDOM};
use crate::journal::draw_seed;
use crate::model::{Seed, SetupError};

const DEFAULT_GAMES: u32 = 100;
/// A sequential test stops by itself, so it is given room.
const DEFAULT_SPRT_GAMES: u32 = 20_000;

/// The game that a run plays, checked before any agent is built.
pub struct Setup {
    pub game: Arc<GameEntry>,
    /// With every default filled in.
    pub options: Arc<Value>,
    /// The seats of each match.
    pub players: usize,
    /// The scores that are possible.
    pub scores: RangeInclusive<i64>,
    seed: Option<Seed>,
    games: Option<u32>,
    default_games: u32,
}

impl Setup {
    /// Also completes the game's options and the agents in the config.
    pub fn new(games: &Games, options: &mut ArenaOptions) -> Result<Self, ConfigError> {
        let config = &mut options.config;
        let game = games.find(&config.game)?;
        let given = std::mem::take(&mut config.options);
        config.options = game.local_options(config.preset.as_ref(), given)?;
        if let Some(games) = config.games {
            SetupError::check_range("games", games, 1..=MAX_GAMES).map_err(ConfigError::new)?;
        }
        if config.watch && config.out.is_none() {
            return Err(
                ConfigError::new("--watch needs a folder for its results").help("add --out DIR")
            );
        }
        let has_hand_ins = !config.hand_ins.folders.is_empty();
        if config.agents.is_empty() && !has_hand_ins {
            // It came after this default was released, and is far slower than the others.
            let names = game.agent_names().filter(|&name| !game.is_search_agent(name));
            config.agents = names.map(SeatConfig::named).collect();
        }
        let players = seat_count(game, config.players, config.agents.len() == 1 && !has_hand_ins)?;
        let lineup = Lineup::of(vec![SeatConfig::named(RANDOM); players]);
        let prepared = PreparedMatch::new(game, &config.options, Seed(0), &lineup)?;
        Ok(Self {
            game: Arc::clone(game),
            options: prepared.options().into(),
            players,
            scores: prepared.score_range(),
            seed: config.seed,
            games: config.games,
            default_games: if options.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES },
        })
    }

    /// Fails if the tournament that `folder` has `saved` is another.
    pub fn check(&self, folder: &Path, saved: &Tournament) -> Result<(), ArchiveError> {
        let difference = saved.difference(&self.game, &self.options, self.players, self.seed);
        difference.map_or(Ok(()), |what| {
            let folder = folder.display();
            Err(ArchiveError::Conflict(format!(
                "{folder} holds a different tournament: it differs in its {what}"
            )))
        })
    }

    /// The `saved` tournament, or else a new one whose first run has so many `agents`.
    pub fn tournament(&self, saved: Option<Tournament>, agents: usize) -> Tournament {
        if let Some(saved) = saved {
            return Tournament { games: self.games.or(saved.games), ..saved };
        }
        let seed = self.seed.unwrap_or_else(draw_seed);
        Tournament {
            game: self.game.name().into(),
            rules: self.game.spec.rules,
            options: Arc::clone(&self.options),
            players: self.players,
            agents: Vec::new(),
            games: self.games,
            seed,
            later_seed: self.seed.unwrap_or_else(draw_seed),
            first_run: FirstRun { agents, games: self.games.unwrap_or(self.default_games) },
            withdrawn: Vec::new(),
        }
    }

    /// One match of this game, with `players` in seat order.
    pub fn job(&self, players: Vec<Arc<Entrant>>, seed: Seed, wants_journal: bool) -> Job {
        let (game, rules) = (self.game.name().into(), self.game.spec.rules);
        Job { game, rules, options: Arc::clone(&self.options), players, seed, wants_journal }
    }

    /// For each set of agents, before rounding up.
    pub fn games(&self, tournament: &Tournament) -> u32 {
        tournament.games.unwrap_or(self.default_games)
    }
}

fn seat_count(
    game: &GameEntry,
    given: Option<usize>,
    is_alone: bool,
) -> Result<usize, ConfigError> {
    let (min, max) = game.spec.seats().into_inner();
    let players = given.unwrap_or(if is_alone { min } else { game.default_seats.len() });
    if !(min..=max).contains(&players) {
        let error =
            ConfigError::new(format!("{} has {min} to {max} seats, not {players}", game.name()));
        return Err(error.help("change --players"));
    }
    if players > MAX_SEATS {
        return Err(ConfigError::new(format!("an arena has 1 to {MAX_SEATS} players")));
    }
    Ok(players)
}

//! Who enters a tournament. Every agent is checked before any match is played.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::start_check::StartCheck;
use super::trial::{self, Withdrawal};
use super::{
    ArenaError, ArenaEvent, ArenaOptions, Entrant, EventSink, Job, Skipped, Tournament, WorkerPool,
};
use crate::config::{ArenaConfig, ConfigError, HandIn, Origin, SeatConfig};
use crate::engine::{
    GameEntry, Games, Lineup, PreparedMatch, Programs, RANDOM, Restrictions, Role,
};
use crate::model::{Name, Seed};

pub struct Entrants {
    pub agents: Vec<Arc<Entrant>>,
    /// The hand-ins that do not play, with the withdrawn ones last.
    pub skipped: Vec<Skipped>,
    pub withdrawn: Vec<Withdrawal>,
    /// The seats of each match.
    pub players: usize,
    /// With every default filled in.
    pub game_options: Arc<Value>,
    names: HashSet<Name>,
    /// Those of `agents` that came from a folder of hand-ins.
    hand_ins: Vec<Arc<Entrant>>,
    /// The opponent in trial matches.
    random: Arc<Entrant>,
}

impl Entrants {
    pub async fn gather(
        games: &Games,
        game: &Arc<GameEntry>,
        options: &ArenaOptions,
    ) -> Result<Self, ArenaError> {
        let ArenaOptions { config, command_name, on_event, .. } = options;
        let agent_folders = &config.hand_ins.folders;
        let mut named = config.agents.clone();
        if named.is_empty() && agent_folders.is_empty() {
            named = game.agent_names().map(SeatConfig::named).collect();
        }
        let players = seat_count(game, config, named.len() == 1 && agent_folders.is_empty())?;
        let prepare = |seat: &SeatConfig| {
            let lineup = Lineup { clock: config.clock, ..Lineup::of(vec![seat.clone(); players]) };
            PreparedMatch::new(game, &config.options, Seed(0), &lineup)
        };
        let random = SeatConfig::named(RANDOM);
        let random_match = prepare(&random)?;
        let mut entrants = Self {
            agents: Vec::new(),
            skipped: Vec::new(),
            withdrawn: Vec::new(),
            players,
            game_options: random_match.options().into(),
            names: HashSet::new(),
            hand_ins: Vec::new(),
            random: Entrant::new(Name::shortened(RANDOM), &random, &random_match.seats[0]).into(),
        };

        let private = agent_folders.iter().chain(&config.out).cloned();
        let restrictions = Restrictions::new(config.programs.clone(), private)?;
        let warn = |line: &str| on_event(ArenaEvent::Warning(line));
        let mut programs =
            Programs::for_agents(games).restricted(restrictions).with_warnings(&warn);
        let mut starts = StartCheck::new(game.name(), command_name);
        for mut seat in named {
            programs.find(&mut seat)?;
            programs.build(&mut seat).await?;
            entrants.add(&seat, &prepare(&seat)?)?;
            starts.check(&seat, None).await?;
        }
        let hand_ins = list_hand_ins(agent_folders)?;
        programs.restrictions.check_unambiguous(&hand_ins)?;
        for hand_in in hand_ins {
            let path = Path::new(".").join(&hand_in.path);
            let mut seat = SeatConfig::named(&path.to_string_lossy());
            let checked = async {
                seat.program = Some(hand_in.program(&config.hand_ins)?.into());
                programs.build(&mut seat).await?;
                let prepared = prepare(&seat)?;
                starts.check(&seat, Some(&path)).await?;
                Ok(prepared)
            };
            match checked.await {
                Ok(prepared) => {
                    entrants.add(&seat, &prepared)?;
                    entrants.hand_ins.extend(entrants.agents.last().cloned());
                }
                Err(ArenaError::Config(why)) => {
                    entrants.skip(Skipped::new(hand_in.name, why), on_event)
                }
                Err(other) => return Err(other),
            }
        }
        programs.restrictions.check_trust()?;
        entrants.check_count()?;
        Ok(entrants)
    }

    /// Withdraws the hand-ins that lose their trial matches on time. What a `saved` tournament has
    /// decided about one stands, so that it resumes with the same agents.
    pub async fn withdraw_late(
        &mut self,
        game: &GameEntry,
        workers: &WorkerPool,
        saved: Option<&Tournament>,
        on_event: &EventSink,
    ) -> Result<(), ArenaError> {
        let (entered, withdrawn) =
            saved.map_or((&[][..], &[][..]), |saved| (&saved.agents, &saved.withdrawn));
        let mut untried = Vec::new();
        for agent in self.hand_ins.iter().filter(|it| it.clock.is_some() && !entered.contains(it)) {
            match withdrawn.iter().find(|earlier| earlier.agent == *agent) {
                Some(earlier) => self.withdrawn.push(earlier.clone()),
                None => untried.push(Arc::clone(agent)),
            }
        }
        if !untried.is_empty() {
            on_event(ArenaEvent::TrialStarted { hand_ins: untried.len() });
        }
        let template = Job {
            game: game.name().into(),
            options: Arc::clone(&self.game_options),
            players: vec![Arc::clone(&self.random); self.players],
            seed: Seed(0),
            wants_journal: false,
        };
        self.withdrawn.extend(trial::run(workers, &template, untried).await?);
        for Withdrawal { agent, reason } in self.withdrawn.clone() {
            self.agents.retain(|it| *it != agent);
            self.skip(Skipped::new(agent.name.clone(), reason), on_event);
        }
        Ok(self.check_count()?)
    }

    fn skip(&mut self, skipped: Skipped, on_event: &EventSink) {
        on_event(ArenaEvent::Skipped(&skipped));
        self.skipped.push(skipped);
    }

    fn check_count(&self) -> Result<(), ConfigError> {
        let (players, count) = (self.players, self.agents.len());
        if count >= players {
            return Ok(());
        }
        let error =
            ConfigError::new(format!("matches of {players} need {players} agents, not {count}"))
                .help("add an --agent; the same one may be given twice");
        Err(if self.skipped.is_empty() { error } else { error.or_else("fix the skipped ones") })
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

fn list_hand_ins(folders: &[PathBuf]) -> Result<Vec<HandIn>, ConfigError> {
    let read = |folder: &PathBuf| {
        HandIn::list(folder).map_err(|error| {
            ConfigError::new(format!("cannot read {}: {error}", folder.display()))
                .help("name a folder that has a folder, a file or a zip for each agent")
                .at(&Origin::argument("--agents", &folder.to_string_lossy()))
        })
    };
    folders.iter().map(read).flatten_ok().collect()
}

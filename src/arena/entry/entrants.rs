//! The agents that a tournament is given, each with what became of it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::admission::{Admission, Admitted, Source, Trial};
use super::tuning::{Tuning, variants};
use super::watched::Watched;
use super::{Member, Roster, Skipped, StartCheck, Withdrawal, trial};
use crate::arena::{ArenaError, ArenaEvent, ArenaOptions, Entrant, Setup, Tournament, WorkerPool};
use crate::config::{ConfigError, HandIn, Origin, SeatConfig};
use crate::engine::{Games, Programs, RANDOM, Restrictions};
use crate::model::{Name, Seed};

pub struct Entrants<'a> {
    admission: Admission<'a>,
    setup: &'a Setup,
    pub(super) options: &'a ArenaOptions,
    tunings: Vec<Tuning<'a>>,
    /// The named agents, and then the hand-ins.
    pub(super) candidates: Vec<Candidate>,
}

pub(super) struct Candidate {
    pub source: Source,
    pub state: State,
    /// Only under `--watch`.
    pub watched: Option<Watched>,
}

#[expect(clippy::large_enum_variant, reason = "nearly all are admitted")]
pub(super) enum State {
    /// Its files have not settled yet.
    Arriving,
    Admitted(Admitted),
    Skipped(Skipped),
}

impl<'a> Entrants<'a> {
    /// Builds and checks every agent. A broken hand-in is skipped, and a broken named agent is an error.
    pub async fn gather(
        games: &'a Games,
        setup: &'a Setup,
        options: &'a ArenaOptions,
        saved: Option<&'a Tournament>,
        warn: &'a dyn Fn(&str),
    ) -> Result<Self, ArenaError> {
        let ArenaOptions { config, command_name, .. } = options;
        let private = config.hand_ins.folders.iter().chain(&config.out).cloned();
        let restrictions = Restrictions::new(config.programs.clone(), private)?;
        let admission = Admission {
            game: &setup.game,
            config,
            players: setup.players,
            programs: Programs::for_agents(games).restricted(restrictions).with_warnings(warn),
            starts: StartCheck { game: setup.game.name(), command_name },
            saved,
        };
        let tunings = config.tune.iter().map(Tuning::parse).try_collect()?;
        let mut entrants = Self { admission, setup, options, tunings, candidates: Vec::new() };
        for seat in &config.agents {
            let mut candidate = entrants.candidate(Source::Named(seat.clone()))?;
            candidate.state = State::Admitted(entrants.admission.admit(&candidate.source).await?);
            entrants.candidates.push(candidate);
        }
        let hand_ins = list_hand_ins(&config.hand_ins.folders)?;
        entrants.admission.programs.restrictions.check_unambiguous(&hand_ins)?;
        for hand_in in hand_ins {
            entrants.candidates.push(entrants.candidate(Source::HandIn(hand_in))?);
            entrants.admit(entrants.candidates.len() - 1).await?;
        }
        entrants.admission.programs.restrictions.check_trust()?;
        Ok(entrants)
    }

    pub(super) fn candidate(&self, source: Source) -> Result<Candidate, ConfigError> {
        let watched =
            self.options.config.watch.then(|| Watched::new(&source, &self.admission.programs));
        Ok(Candidate { source, state: State::Arriving, watched: watched.transpose()?.flatten() })
    }

    /// Builds and checks a candidate as its files are now, and skips it if it is broken.
    pub(super) async fn admit(&mut self, index: usize) -> Result<(), ArenaError> {
        let Candidate { source, state, .. } = &mut self.candidates[index];
        if self.options.config.watch {
            self.admission.programs.forget_builds();
        }
        *state = match self.admission.admit(source).await {
            Ok(admitted) => State::Admitted(admitted),
            Err(ArenaError::Config(why)) => {
                let name = match (&*source, &*state) {
                    (Source::HandIn(hand_in), _) => hand_in.name.clone(),
                    (_, State::Admitted(old)) => old.member.agent.name.clone(),
                    (_, State::Skipped(old)) => old.name.clone(),
                    (Source::Named(seat), State::Arriving) => Name::shortened(&seat.player.value),
                };
                let skipped = Skipped::new(name, why);
                (self.options.on_event)(ArenaEvent::Skipped(&skipped));
                State::Skipped(skipped)
            }
            Err(other) => return Err(other),
        };
        Ok(())
    }

    /// The most programs that one match can have.
    pub fn programs_per_match(&self) -> usize {
        let programs = self.admitted().filter(|it| it.seat.program.is_some()).count();
        let can_grow = self.options.config.watch || programs > 0 && !self.tunings.is_empty();
        if can_grow { self.setup.players } else { programs.min(self.setup.players) }
    }

    fn admitted(&self) -> impl Iterator<Item = &Admitted> {
        self.candidates.iter().filter_map(|candidate| match &candidate.state {
            State::Admitted(admitted) => Some(admitted),
            State::Arriving | State::Skipped(_) => None,
        })
    }

    /// Withdraws the new hand-ins that lose their trial matches on time.
    pub async fn run_trials(&mut self, workers: &WorkerPool) -> Result<(), ArenaError> {
        let due = self.admitted().filter(|it| matches!(it.trial, Trial::Due));
        let due = due.map(|it| it.member.clone()).collect_vec();
        if due.is_empty() {
            return Ok(());
        }
        (self.options.on_event)(ArenaEvent::TrialStarted { hand_ins: due.len() });
        let random = Arc::new(self.admission.entrant(&SeatConfig::named(RANDOM))?);
        let template = self.setup.job(vec![random; self.setup.players], Seed(0), false);
        let files = || due.iter().filter_map(|member| member.files.as_ref());
        let running = files().map(|files| files.mark_running()).collect_vec();
        let agents = due.iter().map(|member| Arc::clone(&member.agent)).collect();
        let withdrawals = trial::run(workers, &template, agents).await;
        drop(running);
        for member in &due {
            member.check_files(&*self.options.on_event);
        }
        let withdrawals = withdrawals?;
        for candidate in &mut self.candidates {
            if let State::Admitted(Admitted { member, trial: trial @ Trial::Due, .. }) =
                &mut candidate.state
            {
                let own = withdrawals.iter().find(|it| Arc::ptr_eq(&it.agent, &member.agent));
                if let Some(Withdrawal { agent, reason }) = own {
                    let skipped = Skipped::new(agent.name.clone(), reason);
                    (self.options.on_event)(ArenaEvent::Skipped(&skipped));
                }
                *trial = own.cloned().map_or(Trial::NotNeeded, Trial::Failed);
            }
        }
        Ok(())
    }

    /// Each agent under a name of its own, and once for each value that it is tuned to.
    pub fn roster(&self) -> Result<Roster, ConfigError> {
        let (mut roster, mut taken) = (Roster::default(), HashSet::new());
        let mut unique = |name: &Name| {
            let name = name.clone().made_unique(|name| taken.contains(name));
            taken.insert(name.clone());
            name
        };
        let named = self.admitted().map(|it| (unique(&it.member.agent.name), it)).collect_vec();
        let targets = self.tunings.iter().map(|it| it.agent(named.iter().map(|(name, _)| name)));
        let targets = targets.collect_vec();
        roster.skipped.extend(self.candidates.iter().filter_map(|it| match &it.state {
            State::Skipped(skipped) => Some(skipped.clone()),
            State::Arriving | State::Admitted(_) => None,
        }));
        for (name, Admitted { member, seat, trial }) in &named {
            if let Trial::Failed(withdrawal) = trial {
                roster.skipped.push(Skipped::new(name.clone(), &withdrawal.reason));
                roster.withdrawn.push(withdrawal.clone());
                continue;
            }
            let mut add = |agent: Entrant| {
                roster.members.push(Member { agent: agent.into(), ..member.clone() });
            };
            let tunings = self.tunings.iter().zip(&targets).filter(|(_, it)| **it == Some(name));
            let tunings = tunings.map(|(tuning, _)| tuning).collect_vec();
            let own = Entrant { name: name.clone(), ..(*member.agent).clone() };
            if tunings.is_empty() {
                add(own);
                continue;
            }
            for variant in variants(name, &tunings)? {
                let mut seat = seat.clone();
                seat.settings.overlay(variant.settings);
                self.admission.programs.warn_of_settings(&seat);
                add(Entrant {
                    name: variant.name.as_ref().map_or_else(|| name.clone(), &mut unique),
                    tuned_from: variant.name.map(|_| name.clone()),
                    settings: self.admission.entrant(&seat)?.settings,
                    ..own.clone()
                });
            }
        }
        let unused = self.tunings.iter().zip(&targets).find(|(_, target)| target.is_none());
        match unused.filter(|_| !self.options.config.watch) {
            Some((tuning, _)) => Err(roster.missing(&tuning.guessed_agent())),
            None => Ok(roster),
        }
    }
}

pub fn list_hand_ins(folders: &[PathBuf]) -> Result<Vec<HandIn>, ConfigError> {
    let read = |folder: &PathBuf| {
        HandIn::list(folder).map_err(|error| {
            ConfigError::new(format!("cannot read {}: {error}", folder.display()))
                .help(if folder.is_file() {
                    "unpack it and name its folder, or enter a single agent with --agent"
                } else {
                    "name a folder that has a folder, a file or a zip for each agent"
                })
                .at(&Origin::argument("--agents", &folder.to_string_lossy()))
        })
    };
    folders.iter().map(read).flatten_ok().collect()
}

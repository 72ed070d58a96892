//! The programs in a worker's `--agents`. One is built when an arena first asks for it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use tokio::time::Instant;

use super::ready_program::{RETRY_AFTER, ReadyProgram, Unready};
use crate::arena::entry::{StartCheck, list_hand_ins};
use crate::arena::nats::messages::{Confinement, ProgramSpec};
use crate::arena::version::{AgentFiles, Listing};
use crate::arena::{Fingerprint, WorkerOptions};
use crate::config::{ConfigError, HandIn, ProgramPolicy};
use crate::engine::{Games, Programs, Restrictions};
use crate::model::Name;

/// A program that is missing is not looked for again within this time.
const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

type Found = Result<Rc<ReadyProgram>, Unready>;

pub struct OwnAgents<'a> {
    games: &'a Games,
    options: &'a WorkerOptions,
    /// By the path of the hand-in.
    known: HashMap<PathBuf, Known>,
    missing: HashMap<Fingerprint, Instant>,
}

/// A hand-in, for as long as its files stay the same.
struct Known {
    listing: Listing,
    /// None if it holds no program.
    code: Option<Fingerprint>,
    has_build: bool,
    built: HashMap<Confinement, (Found, Instant)>,
}

impl<'a> OwnAgents<'a> {
    pub fn new(games: &'a Games, options: &'a WorkerOptions) -> Result<Self, ConfigError> {
        let own = Self { games, options, known: HashMap::new(), missing: HashMap::new() };
        own.restrictions(Confinement::Optional)?;
        Ok(own)
    }

    /// None if no hand-in has this code, under any name.
    pub async fn get(
        &mut self,
        name: &Name,
        spec: &ProgramSpec,
        starts: StartCheck<'_>,
    ) -> Option<Found> {
        self.missing.retain(|_, since| since.elapsed() < SEARCH_INTERVAL);
        if self.missing.contains_key(&spec.code) {
            return None;
        }
        let mut hand_ins = list_hand_ins(&self.options.hand_ins.folders).unwrap_or_default();
        let has_code =
            |it: &HandIn| self.known.get(&it.path).is_some_and(|it| it.code == Some(spec.code));
        hand_ins.sort_by_cached_key(|it| (!has_code(it), it.name != *name));
        for hand_in in &hand_ins {
            let mut known = self.look_at(hand_in).await;
            // Only a build shows which files are its products, and so no part of the code.
            let is_confined = spec.confinement == Confinement::Required;
            let may_match = known.has_build && is_confined && hand_in.name == *name;
            if known.code == Some(spec.code) || may_match {
                self.build(hand_in, &mut known, spec, starts).await;
            }
            let found =
                known.built.get(&spec.confinement).filter(|_| known.code == Some(spec.code));
            let found = found.map(|(found, _)| found.clone());
            self.known.insert(hand_in.path.clone(), known);
            if found.is_some() {
                return found;
            }
        }
        self.missing.insert(spec.code, Instant::now());
        None
    }

    /// Takes out what is known of `hand_in`, or reads it if it has changed.
    async fn look_at(&mut self, hand_in: &HandIn) -> Known {
        let known = self.known.remove(&hand_in.path);
        // This also records a program's own writes, which the listing then leaves out.
        let built = known.iter().flat_map(|known| known.built.values());
        let has_changed =
            built.filter_map(|(found, _)| found.as_ref().ok()).any(|it| it.has_changed());
        let listing = Listing::of(&hand_in.path);
        if let Some(known) = known.filter(|it| !has_changed && !listing.differs_from(&it.listing)) {
            return known;
        }
        let (code, has_build) = match hand_in.program(&self.options.hand_ins) {
            Ok(program) => (
                Some(AgentFiles::after(&program, async {}).await.0.code),
                !program.build.is_empty(),
            ),
            Err(_) => (None, false),
        };
        Known { listing, code, has_build, built: HashMap::new() }
    }

    async fn build(
        &self,
        hand_in: &HandIn,
        known: &mut Known,
        spec: &ProgramSpec,
        starts: StartCheck<'_>,
    ) {
        known.built.retain(|_, (found, since)| found.is_ok() || since.elapsed() < RETRY_AFTER);
        if known.code.is_none() || known.built.contains_key(&spec.confinement) {
            return;
        }
        let build = async {
            let restrictions = self.restrictions(spec.confinement).map_err(Unready::because)?;
            let program = hand_in.program(&self.options.hand_ins).map_err(Unready::because)?;
            let programs = Programs::for_agents(self.games).restricted(restrictions);
            ReadyProgram::new(program, spec, programs, starts).await.map(Rc::new)
        };
        let found = build.await;
        known.code = found.as_ref().map_or(known.code, |ready| Some(ready.files.code));
        known.listing = Listing::of(&hand_in.path);
        known.built.insert(spec.confinement, (found, Instant::now()));
    }

    /// What the arena confines is confined here too, whatever this worker's flags are.
    fn restrictions(&self, confinement: Confinement) -> Result<Restrictions, ConfigError> {
        let (mut policy, folders) = (self.options.programs.clone(), &self.options.hand_ins.folders);
        if confinement == Confinement::Required {
            policy = ProgramPolicy { sandbox: true, trust: Vec::new(), ..policy };
        }
        let restrictions = Restrictions::new(policy, folders.iter().cloned())?;
        restrictions.check_unambiguous(&list_hand_ins(folders)?)?;
        Ok(restrictions)
    }
}

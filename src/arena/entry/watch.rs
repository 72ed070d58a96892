//! `--watch`: finding new, changed and removed agents. It polls, since a shared or a network folder
//! sends no notifications.

use std::convert::Infallible;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::admission::Source;
use super::entrants::{Candidate, State, list_hand_ins};
use super::{Entrants, Roster};
use crate::arena::version::Listing;
use crate::arena::{ArenaError, ArenaEvent, WorkerPool};
use crate::config::ConfigError;
use crate::engine::Programs;
use crate::model::printable;

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// With many files it polls less often, so that it waits this many times as long as it looks.
const REST_RATIO: u32 = 50;
/// An agent is taken in once its files have stayed the same for this long.
const SETTLE_TIME: Duration = Duration::from_secs(2);

/// The file or folder that an agent comes from.
pub(super) struct Watched {
    /// None for a bare command, of which only the files that it names count.
    path: Option<PathBuf>,
    /// As they were when it was last admitted or skipped.
    admitted: Listing,
    /// As they were at the last poll, and since when, if that differs from `admitted`.
    changing: Option<(Listing, Instant)>,
    /// Whether its last admission was for changes made during the one before.
    was_admitted_twice: bool,
}

impl Watched {
    /// None for a built-in agent.
    pub(super) fn new(
        source: &Source,
        programs: &Programs<'_>,
    ) -> Result<Option<Self>, ConfigError> {
        let path = match source {
            Source::HandIn(hand_in) => Some(hand_in.path.clone()),
            Source::Named(seat) => {
                let mut seat = seat.clone();
                programs.find(&mut seat)?;
                let Some(program) = seat.program else { return Ok(None) };
                let given = seat.base.join(seat.player.value.trim());
                let is_file = given.is_file() && !given.ends_with("agent.toml");
                let path = if is_file { given } else { program.folder.clone() };
                (!program.is_command_line()).then_some(path)
            }
        };
        let admitted = path.as_deref().map(Listing::of).unwrap_or_default();
        Ok(Some(Self { path, admitted, changing: None, was_admitted_twice: false }))
    }

    fn list(&self) -> Listing {
        self.path.as_deref().map(Listing::of).unwrap_or_default()
    }

    /// Whether it has changed, or `is_due` anyway, and its files have settled.
    fn poll(&mut self, is_due: bool) -> bool {
        let now = self.list();
        if !is_due && !now.differs_from(&self.admitted) {
            self.changing = None;
            return false;
        }
        match self.changing.take().filter(|(last, _)| !now.differs_from(last)) {
            Some((_, since)) if since.elapsed() >= SETTLE_TIME => {
                self.admitted = now;
                return true;
            }
            same => self.changing = same.or(Some((now, Instant::now()))),
        }
        false
    }

    /// A change during a build calls for another build, but only once: a build may itself write to
    /// a source file each time.
    fn after_admission(&mut self) {
        let now = self.list();
        self.was_admitted_twice = !self.was_admitted_twice && now.differs_from(&self.admitted);
        if !self.was_admitted_twice {
            self.admitted = now;
        }
    }
}

/// Sends a new roster after each change. It ends only if the host fails.
pub async fn watch(
    entrants: &mut Entrants<'_>,
    workers: &WorkerPool,
    rosters: mpsc::UnboundedSender<Roster>,
) -> Result<Infallible, ArenaError> {
    let on_event = &entrants.options.on_event;
    let (mut rest, mut last_problem) = (POLL_INTERVAL, None);
    loop {
        tokio::time::sleep(rest).await;
        let started = Instant::now();
        let listed = list_again(entrants);
        let settled: Vec<_> = (0..entrants.candidates.len())
            .filter(|&index| has_settled(&mut entrants.candidates[index], &**on_event))
            .collect();
        rest = POLL_INTERVAL.max(started.elapsed() * REST_RATIO);
        for &index in &settled {
            entrants.admit(index).await?;
            if let Some(watched) = &mut entrants.candidates[index].watched {
                watched.after_admission();
            }
        }
        let has_changed = !settled.is_empty() || listed.as_ref().is_ok_and(|&removed| removed);
        let mut problem = listed.err();
        if has_changed {
            entrants.run_trials(workers).await?;
            match entrants.roster() {
                Ok(roster) => drop(rosters.send(roster)),
                Err(error) => problem = Some(error),
            }
        }
        let problem = problem.map(|error| format!("warning: {error}"));
        if let Some(problem) = problem.as_ref().filter(|&it| Some(it) != last_problem.as_ref()) {
            on_event(ArenaEvent::Notice(&printable(problem)));
        }
        last_problem = problem;
    }
}

/// Brings the candidates in line with the folders of hand-ins, and tells whether any was removed.
fn list_again(entrants: &mut Entrants<'_>) -> Result<bool, ConfigError> {
    let config = &entrants.options.config;
    let hand_ins = list_hand_ins(&config.hand_ins.folders)?;
    let mut old = entrants.candidates.split_off(config.agents.len());
    for hand_in in hand_ins {
        let is_same = |it: &Candidate| matches!(&it.source, Source::HandIn(own) if *own == hand_in);
        let candidate = match old.iter().position(is_same) {
            Some(index) => old.remove(index),
            None => entrants.candidate(Source::HandIn(hand_in))?,
        };
        entrants.candidates.push(candidate);
    }
    Ok(old.iter().any(|removed| !matches!(removed.state, State::Arriving)))
}

fn has_settled(candidate: &mut Candidate, on_event: &dyn Fn(ArenaEvent<'_>)) -> bool {
    let is_due = match &candidate.state {
        State::Arriving => true,
        State::Skipped(_) => false,
        State::Admitted(admitted) => {
            admitted.member.check_files(on_event);
            admitted.member.is_changed()
        }
    };
    candidate.watched.as_mut().is_some_and(|watched| watched.poll(is_due))
}

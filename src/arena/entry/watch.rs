//! `--watch`: finding new, changed and removed agents. It polls, since a shared or a network folder
//! sends no notifications.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::admission::Source;
use super::entrants::{Candidate, State, list_hand_ins};
use super::{Entrants, Roster};
use crate::arena::{ArenaError, ArenaEvent, LastFailure, WorkerPool};
use crate::config::ConfigError;

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// With many files it polls less often, so that it waits this many times as long as it looks.
const PAUSE_RATIO: u32 = 50;

/// Sends a new roster after each change. It ends only if the host fails.
pub async fn watch(
    entrants: &mut Entrants<'_>,
    workers: &WorkerPool,
    rosters: mpsc::UnboundedSender<Roster>,
) -> Result<Infallible, ArenaError> {
    let on_event = &entrants.options.on_event;
    let (mut pause, mut failure) = (POLL_INTERVAL, LastFailure::default());
    loop {
        tokio::time::sleep(pause).await;
        let started = Instant::now();
        let listed = list_again(entrants);
        let settled: Vec<_> = (0..entrants.candidates.len())
            .filter(|&index| has_settled(&mut entrants.candidates[index], &**on_event))
            .collect();
        pause = POLL_INTERVAL.max(started.elapsed() * PAUSE_RATIO);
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
        failure.update(problem, on_event);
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

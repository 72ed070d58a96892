use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::ServerEvent;
use super::factory::MatchFactory;
use super::services::Services;
use crate::journal::{JournalSummary, LatestSetup, LogFolder, Mode, ParsedJournal};

const MIN_CLEANUP_PERIOD: Duration = Duration::from_millis(100);
const MAX_CLEANUP_PERIOD: Duration = Duration::from_secs(60 * 60);
const MEASURE_PERIOD: Duration = Duration::from_secs(10);

/// A server's periodic tasks. Each has a thread, which stops when this is dropped.
pub struct Maintenance(Vec<mpsc::Sender<()>>);

impl Maintenance {
    pub fn start(factory: &MatchFactory) -> Self {
        let mut tasks = Self(Vec::new());
        if let Some(period) = factory.times.report.0 {
            tasks.repeat(period, period, load_reporter(factory.services.clone()));
        }
        let Some(store) = factory.journals.clone() else { return tasks };
        if let Some(keep) = factory.times.keep_journals.0 {
            let folder = store.folder.clone();
            let period = keep.clamp(MIN_CLEANUP_PERIOD, MAX_CLEANUP_PERIOD);
            tasks.repeat(Duration::ZERO, period, move || delete_old_journals(&folder, keep));
        }
        let measure = move || store.budget.measure_if_full(&store.folder);
        tasks.repeat(MEASURE_PERIOD, MEASURE_PERIOD, measure);
        tasks
    }

    fn repeat(
        &mut self,
        mut delay: Duration,
        period: Duration,
        mut task: impl FnMut() + Send + 'static,
    ) {
        let (keep_alive, stopped) = mpsc::channel();
        self.0.push(keep_alive);
        thread::spawn(move || {
            while stopped.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                task();
                delay = period;
            }
        });
    }
}

fn load_reporter(services: Services) -> impl FnMut() + Send {
    let Services { capacity, workers, on_event, .. } = services;
    let (mut since, mut actions_before, mut last) = (Instant::now(), 0, None);
    move || {
        let (now, actions) = (Instant::now(), workers.actions());
        let (matches, links) = (capacity.matches.in_use(), capacity.links.in_use());
        let moves = actions - std::mem::replace(&mut actions_before, actions);
        let seconds = (now - std::mem::replace(&mut since, now)).as_secs_f64();
        if last.replace((matches, links, moves)) != Some((matches, links, 0)) || moves > 0 {
            on_event(ServerEvent::Load {
                matches,
                links,
                moves_per_second: moves as f64 / seconds,
            });
        }
    }
}

/// Deletes the journals of served matches that have been finished for `keep`.
fn delete_old_journals(folder: &LogFolder, keep: Duration) {
    let is_old = |changed: &SystemTime| changed.elapsed().is_ok_and(|age| age >= keep);
    for (_, path) in folder.journals().iter().filter(|(changed, _)| is_old(changed)) {
        // The cheapest test comes first, and the last one spares a damaged file.
        if JournalSummary::read(path).is_ok_and(|summary| summary.is_finished)
            && LatestSetup::read(path).is_ok_and(|setup| setup.hosting.mode == Mode::Serve)
            && ParsedJournal::read(path).is_ok()
        {
            fs::remove_file(path).ok();
        }
    }
}

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::ServerEvent;
use super::factory::MatchFactory;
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
            tasks.repeat(period, period, load_reporter(factory));
        }
        if let (Some(folder), Some(keep)) = (factory.folder.clone(), factory.times.keep_journals.0)
        {
            let period = keep.clamp(MIN_CLEANUP_PERIOD, MAX_CLEANUP_PERIOD);
            tasks.repeat(Duration::ZERO, period, move || delete_old_journals(&folder, keep));
        }
        if let Some(folder) = factory.folder.clone() {
            let disk = factory.disk.clone();
            tasks.repeat(MEASURE_PERIOD, MEASURE_PERIOD, move || disk.measure_if_full(&folder));
        }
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

fn load_reporter(factory: &MatchFactory) -> impl FnMut() + Send + use<> {
    let (capacity, workers) = (factory.capacity.clone(), factory.workers.clone());
    let on_event = factory.on_event.clone();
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

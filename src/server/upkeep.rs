//! A server's periodic chores. Each has a plain thread, which ends with the process.

use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::{Capacity, OperatorLog, Workers};
use crate::journal::{JournalSummary, LogFolder, Mode, ParsedJournal};

const SOONEST_SWEEP: Duration = Duration::from_millis(100);
const LATEST_SWEEP: Duration = Duration::from_secs(60 * 60);

/// Writes a line of matches, links and moves per second, unless it would repeat an idle one.
pub fn report_load(period: Duration, capacity: Capacity, workers: Workers, notes: OperatorLog) {
    thread::spawn(move || {
        let (mut since, mut before, mut last_line) = (Instant::now(), 0, String::new());
        loop {
            thread::sleep(period);
            let (now, actions) = (Instant::now(), workers.actions());
            let rate = (actions - before) as f64 / (now - since).as_secs_f64();
            let (matches, links) = (capacity.matches.in_use(), capacity.links.in_use());
            let line = format!("{matches} matches, {links} links, {rate:.1} moves/s");
            if actions > before || line != last_line {
                notes.write(format_args!(
                    "{} {line}",
                    humantime::format_rfc3339_seconds(SystemTime::now())
                ));
            }
            (since, before, last_line) = (now, actions, line);
        }
    });
}

/// Deletes the journals of served matches once they have been finished for `keep`.
pub fn sweep_journals(folder: LogFolder, keep: Duration) {
    thread::spawn(move || {
        loop {
            let is_old = |changed: &SystemTime| changed.elapsed().is_ok_and(|age| age >= keep);
            for (_, path) in folder.journals().iter().filter(|(changed, _)| is_old(changed)) {
                let looks_done =
                    |ends: JournalSummary| ends.is_finished && ends.header.host.mode == Mode::Serve;
                let is_served = |whole: ParsedJournal| whole.hosting().mode == Mode::Serve;
                if JournalSummary::read(path).is_ok_and(looks_done)
                    && ParsedJournal::read(path).is_ok_and(is_served)
                {
                    fs::remove_file(path).ok();
                }
            }
            thread::sleep(keep.clamp(SOONEST_SWEEP, LATEST_SWEEP));
        }
    });
}

//! What a running arena says on standard error. The progress bar shows only at a terminal.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use itertools::Itertools;

use crate::arena::{ArenaEvent, Entrant, EventSink, Skipped, Snapshot, Tournament};
use crate::cli::output;
use crate::model::printable;
use crate::text::counted;

const MAX_FILES_NAMED: usize = 3;

pub struct Printer {
    progress: ProgressBar,
    is_sequential_test: bool,
    has_started: AtomicBool,
}

impl Printer {
    pub fn new(is_sequential_test: bool) -> Arc<Self> {
        let progress = ProgressBar::hidden();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
        progress.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Arc::new(Self { progress, is_sequential_test, has_started: AtomicBool::new(false) })
    }

    pub fn sink(self: &Arc<Self>) -> EventSink {
        let printer = Arc::clone(self);
        Arc::new(move |event| printer.print(event))
    }

    pub fn finish(&self) {
        self.progress.finish_and_clear();
    }

    fn note(&self, line: &str) {
        self.progress.suspend(|| output::note(printable(line)));
    }

    fn print(&self, event: ArenaEvent<'_>) {
        match event {
            ArenaEvent::Notice(line) => self.note(line),
            ArenaEvent::TrialStarted { hand_ins } => {
                let hand_ins = counted(hand_ins, "hand-in");
                self.note(&format!("Trying {hand_ins} against random, which is not counted."));
            }
            ArenaEvent::Skipped(Skipped { name, reason }) => {
                self.note(&format!("skipped {name}: {reason}"));
            }
            ArenaEvent::Entered { agent, is_first_version } => {
                let what = if is_first_version { "is new" } else { "has changed" };
                self.note(&format!("{} {what}: version {}.", agent.name, agent.version().short()));
            }
            ArenaEvent::OwnWrites { agent, files } => {
                let named = files.iter().take(MAX_FILES_NAMED).join(", ");
                let more = if files.len() > MAX_FILES_NAMED { " and more" } else { "" };
                self.note(&format!(
                    "{agent} wrote {named}{more} as it played, so changes there make no new version."
                ));
            }
            ArenaEvent::Planned { tournament, agents, planned, done, jobs } => {
                if !self.has_started.swap(true, Ordering::Relaxed) {
                    self.print_start(tournament, agents, planned, done, jobs);
                } else if planned > done {
                    self.note(&format!("{} to play.", counted(planned - done, "match")));
                }
                self.progress.reset();
                self.progress.set_length(planned);
                self.progress.set_position(done);
                self.progress.reset_eta();
                self.progress.set_draw_target(ProgressDrawTarget::stderr());
            }
            ArenaEvent::Idle(snapshot) => self.print_idle(snapshot),
            ArenaEvent::MatchPlayed => self.progress.inc(1),
        }
    }

    fn print_start(
        &self,
        tournament: &Tournament,
        agents: &[Arc<Entrant>],
        planned: u64,
        done: u64,
        jobs: Option<NonZeroUsize>,
    ) {
        let Tournament { game, seed, players, .. } = tournament;
        let up_to = if self.is_sequential_test { "Up to " } else { "" };
        let (matches, count, seed) = (counted(planned, "match"), agents.len(), seed.0);
        let jobs = jobs.map_or("on workers".into(), |jobs| format!("jobs: {jobs}"));
        self.note(&format!("{up_to}{matches} of {game}; agents: {count}, {jobs}, seed: {seed}"));
        if self.is_sequential_test && *players <= 2 && count > 2 {
            let unused = agents[2..].iter().map(|agent| &agent.name).join(", ");
            self.note(&format!(
                "The test compares the first two agents, so these do not play: {unused}."
            ));
        }
        if (2..*players).contains(&count) {
            self.note(&format!(
                "{count} agents share {players} seats: each takes a spare seat equally often."
            ));
        }
        if done > 0 {
            self.note(&format!("{done} are played already."));
        }
    }

    fn print_idle(&self, snapshot: &Snapshot) {
        self.progress.finish_and_clear();
        self.progress.set_draw_target(ProgressDrawTarget::hidden());
        let summary = snapshot.summary();
        let (agents, matches) =
            (counted(summary.agents.len(), "agent"), counted(summary.matches, "match"));
        self.note(&format!(
            "Up to date: {agents}, {matches}. Watching for new and changed agents."
        ));
    }
}

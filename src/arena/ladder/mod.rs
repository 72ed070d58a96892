//! Playing what a tournament lacks, while its agents may change.

mod active;
mod in_flight;
mod store;
mod workers;

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use active::ActiveAgents;
use in_flight::{InFlight, Submitted};
use itertools::Itertools;
use store::Store;
use tokio::sync::mpsc;
use tokio::time::MissedTickBehavior;
use workers::PendingBatch;
pub use workers::Workers;

use super::entry::{Member, Roster, StartCheck};
use super::schedule::Block;
use super::snapshot::Problems;
use super::{
    ArenaError, ArenaEvent, ArenaOptions, EntryId, LastFailure, Redaction, Results, Setup, Skipped,
    Snapshot,
};

/// How many blocks may be in flight for each worker. It bounds the results that wait their turn.
const BLOCKS_PER_WORKER: usize = 4;
/// Results are recorded together, since each time costs a wait for the disk.
const COMMIT_INTERVAL: Duration = Duration::from_secs(1);
/// Under `--watch`, how often the standings and the report are written while matches are played.
const REPORT_INTERVAL: Duration = Duration::from_secs(30);

pub struct Ladder<'a> {
    setup: &'a Setup,
    options: &'a ArenaOptions,
    workers: Workers<'a>,
    store: Store,
    active: ActiveAgents,
    redaction: Redaction,
    /// What is left to give to the workers.
    blocks: Box<dyn Iterator<Item = Block>>,
    /// The agents that no worker can play. Their blocks go last, so that they hold up no others.
    deferred: Vec<EntryId>,
    in_flight: InFlight,
    /// How many matches the standings will have in the end.
    planned: u64,
    /// By this run.
    played: u64,
    /// Whether the standings have changed since the last snapshot.
    is_snapshot_stale: bool,
    last_report: Instant,
    report_failure: LastFailure,
}

impl<'a> Ladder<'a> {
    pub fn open(
        setup: &'a Setup,
        options: &'a ArenaOptions,
        workers: Workers<'a>,
        roster: Roster,
    ) -> Result<Self, ArenaError> {
        let mut store = Store::open(setup, options, &roster)?;
        let mut ladder = Self {
            active: ActiveAgents::new(roster, &mut store, setup, options)?,
            setup,
            options,
            workers,
            store,
            redaction: Redaction::new(&options.config),
            blocks: Box::new(std::iter::empty()),
            deferred: Vec::new(),
            in_flight: InFlight::default(),
            planned: 0,
            played: 0,
            is_snapshot_stale: true,
            last_report: Instant::now(),
            report_failure: LastFailure::default(),
        };
        ladder.plan()?;
        Ok(ladder)
    }

    /// Plays until nothing is missing and no more `rosters` can come.
    pub async fn play(
        &mut self,
        mut rosters: mpsc::UnboundedReceiver<Roster>,
    ) -> Result<(), ArenaError> {
        let mut commits = tokio::time::interval(COMMIT_INTERVAL);
        commits.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut is_idle = false;
        loop {
            self.submit().await?;
            if self.in_flight.blocks() == 0 && !is_idle {
                self.check_after_exit()?;
                if rosters.is_closed() {
                    return Ok(());
                }
                is_idle = true;
                let snapshot = self.update_reports()?;
                (self.options.on_event)(ArenaEvent::Idle(&snapshot));
            }
            tokio::select! {
                biased;
                _ = commits.tick() => self.commit()?,
                Some(roster) = rosters.recv() => {
                    is_idle = false;
                    self.change_roster(roster)?;
                }
                played = self.in_flight.next() => self.count(played?)?,
            }
        }
    }

    /// Also writes the standings and the report. `error` is why the run stopped, if it stopped early.
    pub fn finish(mut self, error: Option<ArenaError>) -> Results {
        self.check_files();
        let committed = self.store.commit();
        let snapshot = self.snapshot();
        let (report, error) = match committed.and_then(|()| self.store.write_reports(&snapshot)) {
            Ok(report) => (report, error),
            Err(unwritten) => {
                let earlier = error.filter(|it| !matches!(it, ArenaError::Interrupted));
                (None, earlier.or(Some(unwritten.into())))
            }
        };
        Results { snapshot, report, error }
    }

    fn change_roster(&mut self, roster: Roster) -> Result<(), ArenaError> {
        self.active = ActiveAgents::new(roster, &mut self.store, self.setup, self.options)?;
        self.plan()
    }

    /// The blocks that are being played continue, if their agents are unchanged.
    fn plan(&mut self) -> Result<(), ArenaError> {
        self.deferred = self.declined();
        let Self { store, active, in_flight, workers, deferred, .. } = self;
        let mut done = store.history.rounds.clone();
        let size = active.entries.len().min(self.setup.players);
        in_flight.keep_running(workers.capacity().get(), &mut done, |block, index| {
            let is_due =
                !deferred.contains(&block.set[index]) && (size == 1 || block.set.len() == size);
            active.member(block.set[index]).filter(|_| is_due)
        });
        let goal = active.goal(store, self.setup, self.options, in_flight.matches());
        let schedule = goal.schedule_deferring(deferred, &store.draw, &done)?;
        self.planned = active.scoreboard.matches + in_flight.matches() + schedule.matches;
        (self.blocks, self.is_snapshot_stale) = (schedule.blocks, true);
        if let Some(archive) = store.archive.as_ref().filter(|_| workers.is_local()) {
            let files = active.roster.members.iter().filter_map(|member| member.files.as_ref());
            let files = files.unique_by(|files| Rc::as_ptr(files));
            archive.set_running(&files.filter_map(|files| files.recovery_data()).collect_vec())?;
        }
        (self.options.on_event)(ArenaEvent::Planned {
            tournament: &store.tournament,
            agents: &active.scoreboard.agents,
            planned: self.planned,
            done: active.scoreboard.matches,
            jobs: workers.is_local().then(|| workers.capacity()),
        });
        Ok(())
    }

    /// A sequential test keeps its order, which decides where it stops.
    fn declined(&self) -> Vec<EntryId> {
        let (declined, active) = (self.workers.declined(), &self.active);
        let is_declined =
            |member: &Member| member.agent.code.is_some_and(|it| declined.contains(&it));
        let positions = active.roster.members.iter().positions(is_declined);
        positions.filter(|_| self.options.sprt.is_none()).map(|at| active.entries[at]).collect()
    }

    /// Gives the workers as many blocks as they may have.
    async fn submit(&mut self) -> Result<(), ArenaError> {
        while self.in_flight.blocks() < BLOCKS_PER_WORKER * self.workers.capacity().get()
            && let Some(block) = self.blocks.next()
        {
            if let Some(roster) = self.without_broken(&block).await? {
                self.change_roster(roster)?;
                continue;
            }
            let members = block.set.iter().filter_map(|&entry| self.active.member(entry).cloned());
            let members = members.collect();
            let batches =
                self.store.draw.seatings(&block.set).map(|it| self.submit_batch(&block, &it));
            let batches = batches.collect();
            self.in_flight.push(Submitted::new(block, members, batches, self.workers));
        }
        Ok(())
    }

    fn submit_batch(&self, block: &Block, seated: &[EntryId]) -> PendingBatch {
        let members = seated.iter().filter_map(|&entry| self.active.member(entry)).collect_vec();
        let players = members.iter().map(|member| Arc::clone(&member.agent)).collect_vec();
        let Store { draw, archive, .. } = &self.store;
        let job = |round| {
            self.setup.job(players.clone(), draw.seed(&block.set, round), archive.is_some())
        };
        self.workers.submit(block.rounds.clone().map(job).collect(), &members)
    }

    /// Starts each hand-in of `block` that has not run yet. If one fails, gives the roster without it.
    async fn without_broken(&self, block: &Block) -> Result<Option<Roster>, ArenaError> {
        let starts =
            StartCheck { game: self.setup.game.name(), command_name: &self.options.command_name };
        for member in block.set.iter().filter_map(|&entry| self.active.member(entry)) {
            let (Some(path), Some(program)) = (member.unchecked.take(), &member.agent.program)
            else {
                continue;
            };
            let _running = member.files.as_ref().map(|files| files.mark_running());
            match starts.check(program, Some(&path)).await {
                Err(ArenaError::Config(why)) => {
                    member.unchecked.set(Some(path));
                    let skipped = Skipped::new(member.agent.name.clone(), why);
                    (self.options.on_event)(ArenaEvent::Skipped(&skipped));
                    let mut roster = self.active.roster.clone();
                    roster.members.retain(|it| it.agent.name != skipped.name);
                    roster.skipped.push(skipped);
                    return Ok(Some(roster));
                }
                started => started?,
            }
        }
        Ok(None)
    }

    fn count(&mut self, submitted: Submitted) -> Result<(), ArenaError> {
        if self.options.config.watch {
            // If an agent has changed meanwhile, its matches may have been played by the new code.
            for member in &submitted.members {
                member.check_files(&*self.options.on_event);
            }
            if submitted.members.iter().any(|member| member.is_changed()) {
                return self.plan();
            }
        }
        let Submitted { block, played, .. } = submitted;
        let mut seatings = played.into_iter().map(Vec::into_iter).collect_vec();
        self.is_snapshot_stale = true;
        for round in block.rounds {
            let matches = seatings.iter_mut().filter_map(Iterator::next).collect_vec();
            let count = matches.len() as u64;
            self.store.add(block.set.clone(), round, matches, &mut self.active.scoreboard)?;
            self.played += count;
            if self.active.scoreboard.is_decided() {
                self.blocks = Box::new(std::iter::empty());
                self.in_flight.clear();
                break;
            }
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<(), ArenaError> {
        if self.declined().iter().any(|agent| !self.deferred.contains(agent)) {
            self.plan()?;
        }
        self.store.commit()?;
        let is_report_due =
            self.options.config.watch && self.last_report.elapsed() >= REPORT_INTERVAL;
        if is_report_due && (self.in_flight.blocks() > 0 || self.report_failure.is_some()) {
            self.update_reports()?;
        } else if self.is_snapshot_stale && self.options.snapshots.is_some() {
            self.snapshot();
        }
        Ok(())
    }

    fn check_files(&self) {
        let members = self.active.roster.members.iter();
        for member in members.filter(|it| it.files.as_ref().is_some_and(|files| files.has_run())) {
            member.check_files(&*self.options.on_event);
        }
    }

    /// For when no match is running: any later change to an agent's files is its author's.
    fn check_after_exit(&mut self) -> Result<(), ArenaError> {
        self.check_files();
        // A test that is decided has cancelled its last matches, which may still be ending.
        if self.active.scoreboard.is_decided() {
            return Ok(());
        }
        for files in self.active.roster.members.iter().filter_map(|member| member.files.as_ref()) {
            files.mark_exited();
        }
        Ok(self.store.archive.iter().try_for_each(|archive| archive.set_running(&[]))?)
    }

    /// Under `--watch`. A report that cannot be replaced, as when a spreadsheet on Windows has it
    /// open, does not stop the run.
    fn update_reports(&mut self) -> Result<Arc<Snapshot>, ArenaError> {
        self.last_report = Instant::now();
        // What is published must survive a crash.
        self.store.commit()?;
        let snapshot = self.snapshot();
        let written = self.store.write_reports(&snapshot);
        self.report_failure.update(written.err(), &self.options.on_event);
        Ok(snapshot)
    }

    /// It also goes to the subscriber, if there is one.
    fn snapshot(&mut self) -> Arc<Snapshot> {
        let Self { store, active, redaction, .. } = self;
        let problems = Problems {
            forfeits: active.scoreboard.forfeits.values().cloned().collect(),
            skipped: active.roster.skipped.clone(),
        };
        let snapshot = Arc::new(Snapshot {
            revision: format!("{:x}", rand::random::<u64>()),
            tournament: Arc::clone(&store.tournament),
            entries: active.entries.clone(),
            folder: store.archive.as_ref().map(|archive| archive.folder().into()),
            played: self.played,
            planned: self.planned.max(active.scoreboard.matches),
            scoreboard: active.scoreboard.clone().closed(),
            redaction: redaction.clone(),
            public_problems: problems.redacted(redaction, &store.tournament),
            problems,
            samples: store.history.samples().to_vec(),
            draw: Arc::clone(&store.draw),
        });
        self.is_snapshot_stale = false;
        if let Some(subscriber) = &self.options.snapshots {
            subscriber.send_replace(Some(Arc::clone(&snapshot)));
        }
        snapshot
    }
}

use std::collections::HashSet;
use std::sync::Arc;

use super::job::Played;
use super::{Entrant, Job};
use crate::config::ConfigError;
use crate::engine::{Catalog, LaunchOptions, Lineup};
use crate::journal::{Hosting, Journal, Mode};
use crate::model::{Forfeit, Name, Seat};
use crate::players::{Child, Pool};
use crate::runtime::{Absence, Lockstep, MatchPolicy, Order, Report};

const POLICY: MatchPolicy = MatchPolicy {
    order: Order::Seat,
    absence: Absence::Claimable,
    pace: None,
    lockstep: Lockstep::Always,
    patience: None,
};
const HOSTING: Hosting =
    Hosting { mode: Mode::Arena, listen: None, password: None, lockstep: false };
/// A process is replaced after this many matches, which bounds what is remembered of it.
const MOST_MATCHES: usize = 10_000;

/// Plays one job at a time on this thread, through the same actors as any match. Between jobs it
/// keeps the processes of the last one, and no others.
pub struct Runner {
    catalog: Catalog,
    pool: Pool,
    kept: Vec<Kept>,
    /// The agents that have exited after one match, and now get a new process each time.
    single_use: HashSet<Name>,
}

struct Kept {
    entrant: Arc<Entrant>,
    child: Child,
    /// It must not play these again, since it knows their secrets.
    seeds: HashSet<u64>,
}

impl Runner {
    pub fn new(catalog: Catalog, pool: Pool) -> Self {
        Self { catalog, pool, kept: Vec::new(), single_use: HashSet::new() }
    }

    pub async fn play(&mut self, job: &Job) -> Result<Played, ConfigError> {
        loop {
            let mut seated = self.seat_programs(job).await;
            let children: Vec<_> =
                seated.iter().map(|it| it.as_ref().map(|it| it.child.clone())).collect();
            let report = self.run(job, &children).await?;

            let mut is_fair = true;
            for (seat, kept) in Seat::all(seated.len()).zip(&mut seated) {
                let Some(mut kept) = kept.take() else { continue };
                let cause = report.forfeits.iter().find(|it| it.seat == seat).map(|it| it.cause);
                // It left after its last match, which is no fault in this one.
                if cause == Some(Forfeit::Crash)
                    && !kept.seeds.is_empty()
                    && !report.acted.contains(seat)
                {
                    self.single_use.insert(kept.entrant.name.clone());
                    is_fair = false;
                }
                kept.seeds.insert(job.seed.0);
                let is_spent = cause.is_some()
                    || report.owing.contains(seat)
                    || report.end.outcome().is_none();
                if is_spent || kept.seeds.len() >= MOST_MATCHES || self.is_single_use(&kept.entrant)
                {
                    kept.child.dismiss().await;
                } else {
                    self.kept.push(kept);
                }
            }
            if is_fair {
                let Report { actions, end, forfeits, transcript: journal, .. } = report;
                return Ok(Played { actions, outcome: end.outcome().cloned(), forfeits, journal });
            }
        }
    }

    /// Whether the agent has been found unable to play a second match in one process.
    pub fn is_single_use(&self, entrant: &Entrant) -> bool {
        self.single_use.contains(&entrant.name)
    }

    /// Ends the processes that are kept.
    pub async fn dismiss_all(&mut self) {
        let leaving: Vec<_> = self.kept.drain(..).map(|kept| kept.child.dismiss()).collect();
        for left in leaving {
            left.await;
        }
    }

    /// A process for each seat that needs one. The others end before any new one starts.
    async fn seat_programs(&mut self, job: &Job) -> Vec<Option<Kept>> {
        let reuse = |entrant: &Arc<Entrant>| {
            let fits = |kept: &Kept| kept.entrant == *entrant && !kept.seeds.contains(&job.seed.0);
            Some(self.kept.swap_remove(self.kept.iter().position(fits)?))
        };
        let reused: Vec<_> = job.players.iter().map(reuse).collect();
        self.dismiss_all().await;
        let start = |entrant: &Arc<Entrant>| {
            let child = Child::spawn(entrant.program.as_ref()?);
            Some(Kept { entrant: Arc::clone(entrant), child, seeds: HashSet::new() })
        };
        reused
            .into_iter()
            .zip(&job.players)
            .map(|(kept, entrant)| kept.or_else(|| start(entrant)))
            .collect()
    }

    async fn run(&self, job: &Job, children: &[Option<Child>]) -> Result<Report, ConfigError> {
        let game = Arc::clone(self.catalog.find(&job.game.clone().into())?);
        let lineup =
            Lineup { seats: job.players.iter().map(|it| it.seat()).collect(), ..Lineup::default() };
        let prepared = game.stage(&(*job.options).clone().into(), job.seed, &lineup)?;
        let journal = job
            .wants_journal
            .then(|| Journal::in_memory(prepared.header(HOSTING), &prepared.seats));
        // With no clock to keep, an agent that thinks on this thread holds up nothing.
        let pool = job.players.iter().any(|it| it.clock.is_some()).then_some(&self.pool);
        let (running, _endpoint) = prepared.start(LaunchOptions {
            policy: POLICY,
            journal,
            owner: None,
            pool,
            children,
            terminal: None,
        });
        running.ended().await.ok_or_else(|| ConfigError::new("a match stopped unexpectedly"))
    }
}

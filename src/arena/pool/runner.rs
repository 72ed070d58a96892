use std::collections::HashSet;
use std::sync::Arc;

use crate::arena::job::Played;
use crate::arena::{ArenaError, Entrant, Job};
use crate::config::ConfigError;
use crate::engine::{Games, LaunchOptions, Lineup, PreparedMatch};
use crate::journal::{Hosting, Journal, Mode};
use crate::model::{Forfeit, Name, Seat};
use crate::players::{Child, Pool};
use crate::runtime::{Absence, End, Lockstep, MatchPolicy, Order, Report};

const POLICY: MatchPolicy = MatchPolicy {
    order: Order::Seat,
    absence: Absence::Claimable,
    pace: None,
    lockstep: Lockstep::Always,
    fill_timeout: None,
};
const HOSTING: Hosting = Hosting::offline(Mode::Arena);
/// A process is replaced after this many matches, which bounds what is remembered of it.
const MAX_MATCHES: usize = 10_000;

/// Plays one job at a time on this thread, through the same actors as any match. Between jobs it
/// keeps the processes of the last one, and no others.
pub struct Runner {
    games: Games,
    pool: Pool,
    idle: Vec<AgentProcess>,
    /// The agents that have exited after one match, and now get a new process each time.
    single_use: HashSet<Name>,
}

struct AgentProcess {
    entrant: Arc<Entrant>,
    child: Child,
    /// It must not play these again, since it knows their secrets.
    seeds: HashSet<u64>,
}

impl Runner {
    pub fn new(games: Games, pool: Pool) -> Self {
        Self { games, pool, idle: Vec::new(), single_use: HashSet::new() }
    }

    pub async fn play(&mut self, job: &Job) -> Result<Played, ArenaError> {
        loop {
            let mut seated = self.seat_programs(job).await;
            let children: Vec<_> =
                seated.iter().map(|it| it.as_ref().map(|it| it.child.clone())).collect();
            let report = self.run(job, &children).await.map_err(ArenaError::Match)?;

            let mut is_fair = true;
            for (seat, process) in Seat::all(seated.len()).zip(&mut seated) {
                let Some(mut process) = process.take() else { continue };
                let cause = report.forfeits.iter().find(|it| it.seat == seat).map(|it| it.cause);
                // It exited after its last match, which is no fault in this one.
                if cause == Some(Forfeit::Crash)
                    && !process.seeds.is_empty()
                    && !report.acted.contains(seat)
                {
                    self.single_use.insert(process.entrant.name.clone());
                    is_fair = false;
                }
                process.seeds.insert(job.seed.0);
                let is_unusable = cause.is_some()
                    || report.unanswered.contains(seat)
                    || report.end.outcome().is_none();
                if is_unusable
                    || process.seeds.len() >= MAX_MATCHES
                    || self.is_single_use(&process.entrant)
                {
                    process.child.stop().await;
                } else {
                    self.idle.push(process);
                }
            }
            if let End::Interrupted(why) = report.end {
                return Err(ArenaError::Host(why));
            }
            if is_fair {
                let Report { actions, end, forfeits, times, transcript: journal, .. } = report;
                let outcome = end.outcome().cloned();
                return Ok(Played { actions, outcome, forfeits, times, journal });
            }
        }
    }

    /// Whether the agent has been found unable to play a second match in one process.
    pub fn is_single_use(&self, entrant: &Entrant) -> bool {
        self.single_use.contains(&entrant.name)
    }

    /// Ends the processes that wait for another match.
    pub async fn stop_all(&mut self) {
        let stopping: Vec<_> = self.idle.drain(..).map(|process| process.child.stop()).collect();
        for stopped in stopping {
            stopped.await;
        }
    }

    /// A process for each seat that needs one. The others end before any new one starts.
    async fn seat_programs(&mut self, job: &Job) -> Vec<Option<AgentProcess>> {
        let reuse = |entrant: &Arc<Entrant>| {
            let fits = |process: &AgentProcess| {
                process.entrant == *entrant && !process.seeds.contains(&job.seed.0)
            };
            Some(self.idle.swap_remove(self.idle.iter().position(fits)?))
        };
        let reused: Vec<_> = job.players.iter().map(reuse).collect();
        self.stop_all().await;
        let start = |entrant: &Arc<Entrant>| {
            let child = Child::spawn(entrant.program.as_ref()?);
            Some(AgentProcess { entrant: Arc::clone(entrant), child, seeds: HashSet::new() })
        };
        reused
            .into_iter()
            .zip(&job.players)
            .map(|(process, entrant)| process.or_else(|| start(entrant)))
            .collect()
    }

    async fn run(&self, job: &Job, children: &[Option<Child>]) -> Result<Report, ConfigError> {
        let game = self.games.get(&job.game)?;
        let lineup = Lineup::of(job.players.iter().map(|it| it.seat()).collect());
        let prepared = PreparedMatch::new(game, &(*job.options).clone().into(), job.seed, &lineup)?;
        let journal = job
            .wants_journal
            .then(|| Journal::in_memory(prepared.header(HOSTING), &prepared.seats));
        // With no clock to keep, an agent that thinks on this thread delays nothing.
        let pool = job.players.iter().any(|it| it.clock.is_some()).then_some(&self.pool);
        let (mut handle, _) = prepared.launch(LaunchOptions {
            policy: POLICY,
            journal,
            owner: None,
            pool,
            children,
            start_gate: None,
            people: Vec::new(),
        });
        let report = handle.run_until(std::future::pending::<()>()).await;
        report.ok_or_else(|| ConfigError::new("a match stopped unexpectedly"))
    }
}

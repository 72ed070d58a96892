//! The arena's side: it keeps its queue filled, and answers the workers.

mod forfeits;
mod outstanding;
mod publisher;
mod responder;
mod workers;

use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::time::Duration;

use forfeits::ForfeitCheck;
use outstanding::Outstanding;
use publisher::Publisher;
use tokio::sync::Notify;
use tokio_util::task::AbortOnDropHandle;
use workers::Workers;

use super::broker::Broker;
use super::messages::{AgentKind, AgentSpec, Confinement, ProgramSpec, RELEASE, Request, RunId};
use super::queue::{Queue, RequestError};
use crate::arena::entry::Member;
use crate::arena::pool::BatchResult;
use crate::arena::{
    ArenaError, ArenaEvent, ArenaOptions, Entrant, EventSink, Fingerprint, Job, WorkerPool,
};
use crate::config::ConfigError;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Has workers play the matches that it is given.
pub struct RemotePool {
    state: Rc<State>,
    is_sandboxed: bool,
    task: AbortOnDropHandle<()>,
}

/// What the pool, its publisher and its responder share.
struct State {
    queue: Queue,
    outstanding: RefCell<Outstanding>,
    workers: RefCell<Workers>,
    forfeits: ForfeitCheck,
    /// Whether an agent whose files change is entered again.
    is_watching: bool,
    on_submit: Notify,
    on_event: EventSink,
}

impl State {
    fn notice(&self, line: &str) {
        (self.on_event)(ArenaEvent::Notice(line));
    }
}

impl RemotePool {
    /// Nothing is left on the broker until the first match is submitted.
    pub async fn connect(options: &ArenaOptions) -> Result<Self, ArenaError> {
        let ArenaOptions { config, command_name, on_event, .. } = options;
        let broker = Broker::connect(&config.nats, on_event).await?;
        let queue = Queue { broker, run: RunId(rand::random()) };
        let requests = queue.requests().await.map_err(|it| ArenaError::Broker(it.to_string()))?;
        let state = Rc::new(State {
            queue,
            outstanding: RefCell::default(),
            workers: RefCell::default(),
            forfeits: ForfeitCheck::new(on_event.clone()),
            is_watching: config.watch,
            on_submit: Notify::new(),
            on_event: on_event.clone(),
        });
        let (shared, command_name) = (Rc::clone(&state), command_name.clone());
        let task = tokio::task::spawn_local(async move {
            tokio::join!(
                Publisher::new(&shared, &command_name).run(),
                responder::run(&shared, requests),
                delete_abandoned(&shared.queue.broker),
            );
        });
        Ok(Self {
            state,
            is_sandboxed: config.programs.sandbox,
            task: AbortOnDropHandle::new(task),
        })
    }

    /// How many matches the workers play at once. It changes as they come and go.
    pub fn capacity(&self) -> NonZeroUsize {
        self.state.workers.borrow().capacity()
    }

    /// The code of the programs that every worker has declined.
    pub fn declined(&self) -> HashSet<Fingerprint> {
        self.state.workers.borrow().declined_by_all()
    }

    /// Queues `jobs`, in which `members` are seated. Dropping the result cancels them. `local` plays
    /// a match again if the worker may be to blame for a forfeit.
    pub fn submit(
        &self,
        jobs: Vec<Job>,
        members: &[&Member],
        local: &Rc<WorkerPool>,
    ) -> impl Future<Output = BatchResult> + use<> {
        let players = members.iter().map(|member| self.spec(&member.agent)).collect();
        let members: Rc<[_]> = members.iter().copied().cloned().collect();
        let parts = self.state.outstanding.borrow_mut().add(&jobs, players, &members);
        let (state, local) = (Rc::clone(&self.state), Rc::clone(local));
        state.on_submit.notify_one();
        async move {
            let (mut jobs, mut checked) = (jobs.into_iter(), Vec::new());
            for part in parts {
                let stopped = |_| ArenaError::Match(ConfigError::new("its queue has closed"));
                for (played, job) in part.await.map_err(stopped)??.into_iter().zip(&mut jobs) {
                    checked.push(state.forfeits.check(job, &members, played, &local).await?);
                }
            }
            Ok(checked)
        }
    }

    /// Deletes what the run has on the broker.
    pub async fn close(self) {
        drop(self.task);
        tokio::time::timeout(CLOSE_TIMEOUT, self.state.queue.delete()).await.ok();
    }

    fn spec(&self, agent: &Entrant) -> AgentSpec {
        let kind = match agent.program.as_ref().zip(agent.code) {
            None => AgentKind::BuiltIn { player: agent.player.clone(), release: RELEASE.into() },
            Some((program, code)) => AgentKind::Program(ProgramSpec {
                code,
                confinement: match program.sandbox {
                    Some(_) => Confinement::Required,
                    None if self.is_sandboxed => Confinement::Trusted,
                    None => Confinement::Optional,
                },
                memory: program.memory,
                startup: program.startup,
            }),
        };
        AgentSpec {
            name: agent.name.clone(),
            kind,
            settings: agent.settings.clone(),
            clock: agent.clock,
        }
    }
}

/// Deletes the queues of arenas that were killed. One that has only lost its connection makes its
/// queue again.
async fn delete_abandoned(broker: &Broker) {
    for queue in Queue::all(broker).await {
        if let Err(RequestError::NoArena) = queue.request(&Request::Ping).await {
            queue.delete().await;
        }
    }
}

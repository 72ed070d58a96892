//! Keeps every outstanding batch in the queue, whatever happens to the broker.

use std::time::Duration;

use itertools::Itertools;
use tokio::time::{Instant, timeout};

use super::State;
use crate::arena::nats::messages::{ANNOUNCEMENTS, Announcement, PROTOCOL};
use crate::arena::nats::queue::Error;

const ANNOUNCE_INTERVAL: Duration = Duration::from_millis(500);
/// How often the queue is compared with the outstanding batches.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// How long a worker has to answer before the arena says that it has none.
const ANSWER_TIME: Duration = Duration::from_secs(1);
/// A failure that lasts this long is reported. A shorter one is usually a restart of the broker.
const FAILURE_TIME: Duration = Duration::from_secs(5);
/// So many are published between two announcements.
const MAX_PUBLISHED: usize = 256;

pub struct Publisher<'a> {
    state: &'a State,
    command_name: &'a str,
    /// None if the queue may not exist.
    last_check: Option<Instant>,
    no_workers: Debounce,
    failing: Debounce,
}

/// A condition that is reported once, when it has held for a while.
#[derive(Default)]
struct Debounce {
    since: Option<Instant>,
    is_reported: bool,
}

impl Debounce {
    fn is_due(&mut self, holds: bool, delay: Duration) -> bool {
        if !holds {
            *self = Self::default();
        }
        holds
            && self.since.get_or_insert_with(Instant::now).elapsed() >= delay
            && !std::mem::replace(&mut self.is_reported, true)
    }
}

impl<'a> Publisher<'a> {
    pub fn new(state: &'a State, command_name: &'a str) -> Self {
        let (no_workers, failing) = Default::default();
        Self { state, command_name, last_check: None, no_workers, failing }
    }

    /// It sends nothing while no batch is outstanding.
    pub async fn run(mut self) {
        let State { queue, outstanding, on_submit, .. } = self.state;
        loop {
            outstanding.borrow_mut().remove_cancelled();
            if outstanding.borrow().is_empty() {
                self.no_workers = Debounce::default();
                on_submit.notified().await;
                continue;
            }
            let updated = tokio::select! {
                biased;
                () = queue.broker.disconnected() => None,
                updated = self.update() => Some(updated),
            };
            let is_announced = matches!(updated, Some(Ok(())));
            self.report_failure(updated.and_then(Result::err));
            if !is_announced {
                self.last_check = None;
                tokio::time::sleep(ANNOUNCE_INTERVAL).await;
            } else if outstanding.borrow().unpublished().next().is_none() {
                let announced = Instant::now();
                timeout(ANNOUNCE_INTERVAL, on_submit.notified()).await.ok();
                self.report_workers(announced.elapsed().min(ANNOUNCE_INTERVAL));
            }
        }
    }

    async fn update(&mut self) -> Result<(), Error> {
        let State { queue, outstanding, .. } = self.state;
        if self.last_check.is_none() {
            queue.create().await?;
        }
        if self.last_check.is_none_or(|last| last.elapsed() >= CHECK_INTERVAL) {
            // A worker gives a batch up only after the arena has its results.
            let backlog = queue.backlog().await?;
            match (backlog.waiting, backlog.taken) {
                (0, 0) => outstanding.borrow_mut().mark_lost(),
                (0, _) => outstanding.borrow_mut().mark_overdue(),
                _ => {}
            }
            self.last_check = Some(Instant::now());
        }
        let batches = outstanding.borrow().unpublished().take(MAX_PUBLISHED).collect_vec();
        queue.push(&batches).await?;
        for batch in batches {
            outstanding.borrow_mut().mark_published(batch.id);
        }
        let announcement =
            serde_json::to_vec(&Announcement { protocol: PROTOCOL, run: queue.run })?;
        Ok(queue.broker.client.publish(ANNOUNCEMENTS, announcement.into()).await?)
    }

    fn report_failure(&mut self, error: Option<Error>) {
        if self.failing.is_due(error.is_some(), FAILURE_TIME)
            && let Some(error) = error
        {
            let url = &self.state.queue.broker.url;
            self.state.notice(&format!(
                "warning: cannot queue matches at {url}: {error}. Check the broker's disk, limits \
                 and permissions. Trying again."
            ));
        }
    }

    fn report_workers(&mut self, silence: Duration) {
        let State { queue, outstanding, workers, .. } = self.state;
        for worker in workers.borrow_mut().remove_silent(silence) {
            let name = worker.name;
            self.state
                .notice(&format!("Worker {name} does not answer, so its matches go to others."));
        }
        if self.no_workers.is_due(workers.borrow().is_empty(), ANSWER_TIME) {
            let flag = if outstanding.borrow().has_programs() { " --fetch-agents" } else { "" };
            self.state.notice(&format!(
                "Waiting for a worker. Start one with: {} worker --nats {}{flag}",
                self.command_name, queue.broker.url
            ));
        }
    }
}

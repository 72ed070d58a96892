//! The arenas that a worker has heard from lately.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use async_nats::Subscriber;
use futures_util::StreamExt;
use itertools::Itertools;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::ready_program::Decline;
use crate::arena::nats::broker::Broker;
use crate::arena::nats::messages::{Announcement, PROTOCOL, Request, RunId, WorkerInfo};
use crate::arena::nats::queue::Queue;
use crate::arena::{ArenaEvent, EventSink};

/// An arena that has announced nothing for this long has no matches, or has stopped.
const SILENCE: Duration = Duration::from_secs(5);
const ANSWER_INTERVAL: Duration = Duration::from_secs(1);
const MAX_ARENAS: usize = 1000;
const MAX_LINES: usize = 10_000;

pub struct Arenas {
    broker: Broker,
    worker: WorkerInfo,
    known: RefCell<HashMap<RunId, Arena>>,
    on_announcement: Notify,
    on_event: EventSink,
    /// The lines that have been printed for each run.
    printed: RefCell<HashSet<(RunId, String)>>,
}

struct Arena {
    last_heard: Instant,
    next_answer: Instant,
    /// Its queue is left alone until then. Arenas take turns in this order.
    next_turn: Instant,
}

impl Arenas {
    pub fn new(broker: Broker, worker: WorkerInfo, on_event: EventSink) -> Self {
        let (known, on_announcement, printed) = Default::default();
        Self { broker, worker, known, on_announcement, on_event, printed }
    }

    pub async fn listen(&self, mut announcements: Subscriber) {
        while let Some(message) = announcements.next().await {
            let Ok(Announcement { protocol, run }) = serde_json::from_slice(&message.payload)
            else {
                continue;
            };
            if protocol != PROTOCOL {
                let line =
                    "Ignoring an arena of another release; run the same one on every machine.";
                self.notice_once(run, line.into());
                continue;
            }
            if self.mark_heard(run) {
                self.queue(run).notify(&Request::Present(self.worker.clone())).await;
            }
            self.on_announcement.notify_one();
        }
    }

    /// Tells whether an answer is due.
    fn mark_heard(&self, run: RunId) -> bool {
        let (mut known, now) = (self.known.borrow_mut(), Instant::now());
        known.retain(|_, arena| arena.last_heard.elapsed() < SILENCE);
        if known.len() >= MAX_ARENAS && !known.contains_key(&run) {
            return false;
        }
        let arena =
            known.entry(run).or_insert(Arena { last_heard: now, next_answer: now, next_turn: now });
        arena.last_heard = now;
        let is_due = arena.next_answer <= now;
        if is_due {
            arena.next_answer = now + ANSWER_INTERVAL;
        }
        is_due
    }

    /// Resolves at once if an announcement has come since it last resolved.
    pub async fn announced(&self) {
        self.on_announcement.notified().await;
    }

    /// Those whose queues may be tried now, starting with the one that has waited longest.
    pub fn due(&self) -> Vec<Queue> {
        let (known, now) = (self.known.borrow(), Instant::now());
        let due =
            known.iter().filter(|(_, it)| it.next_turn <= now && it.last_heard.elapsed() < SILENCE);
        due.sorted_by_key(|(_, it)| it.next_turn).map(|(&run, _)| self.queue(run)).collect()
    }

    /// Gives the other arenas their turns first, and leaves this one alone for a `pause`.
    pub fn end_turn(&self, run: RunId, pause: Duration) {
        if let Some(arena) = self.known.borrow_mut().get_mut(&run) {
            arena.next_turn = arena.next_turn.max(Instant::now() + pause);
        }
    }

    /// Tells the arena and the operator why matches are left to other workers.
    pub async fn decline(&self, run: RunId, Decline { reason, program }: Decline) {
        self.notice_once(run, format!("Declining matches: {reason}"));
        let worker = self.worker.clone();
        self.queue(run).notify(&Request::Declined { worker, reason, program }).await;
    }

    pub fn notice_once(&self, run: RunId, line: String) {
        let mut printed = self.printed.borrow_mut();
        if printed.len() >= MAX_LINES {
            printed.clear();
        }
        if printed.insert((run, line.clone())) {
            (self.on_event)(ArenaEvent::Notice(&line));
        }
    }

    pub async fn leave(&self) {
        let runs = self.known.borrow().keys().copied().collect_vec();
        for run in runs {
            self.queue(run).notify(&Request::Leaving(self.worker.clone())).await;
        }
    }

    fn queue(&self, run: RunId) -> Queue {
        Queue { broker: self.broker.clone(), run }
    }
}

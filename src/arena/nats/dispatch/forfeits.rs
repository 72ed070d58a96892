//! A program may fail on a worker only because something is missing there. So the arena plays such a
//! match itself, until it has seen that failure too.

use std::cell::RefCell;
use std::collections::HashSet;

use crate::arena::entry::Member;
use crate::arena::job::Played;
use crate::arena::pool::Priority;
use crate::arena::{ArenaError, ArenaEvent, EventSink, Fingerprint, Job, WorkerPool};
use crate::journal::ForfeitRecord;
use crate::model::{Forfeit, excerpt};

const MAX_REMEMBERED: usize = 10_000;
const MAX_QUOTED_CHARS: usize = 200;

pub struct ForfeitCheck {
    /// The failures on workers that have happened here too.
    confirmed: RefCell<HashSet<Failure>>,
    reported: RefCell<HashSet<Fingerprint>>,
    on_event: EventSink,
}

#[derive(PartialEq, Eq, Hash)]
struct Failure {
    version: Fingerprint,
    cause: Forfeit,
    /// The program's last output.
    summary: String,
}

impl ForfeitCheck {
    pub fn new(on_event: EventSink) -> Self {
        Self { confirmed: RefCell::default(), reported: RefCell::default(), on_event }
    }

    /// The result that counts, given the one that a worker has `played`.
    pub async fn check(
        &self,
        job: Job,
        members: &[Member],
        played: Played,
        local: &WorkerPool,
    ) -> Result<Played, ArenaError> {
        let is_doubtful = |(_, failure): &(_, Failure)| !self.confirmed.borrow().contains(failure);
        let failures =
            played.forfeits.iter().filter_map(|it| Some((it, Failure::of(it, members)?)));
        let doubtful: Vec<_> = failures.filter(is_doubtful).collect();
        if doubtful.is_empty() {
            return Ok(played);
        }
        let running: Vec<_> =
            members.iter().filter_map(|it| Some(it.files.as_ref()?.mark_running())).collect();
        let here = local.submit(vec![job], Priority::Urgent).await?.pop();
        drop(running);
        for (remote, failure) in doubtful {
            let is_same = |it: &ForfeitRecord| (it.seat, it.cause) == (remote.seat, remote.cause);
            if here.iter().flat_map(|it| &it.forfeits).any(is_same) {
                let mut confirmed = self.confirmed.borrow_mut();
                let has_room = confirmed.len() < MAX_REMEMBERED;
                confirmed.extend(has_room.then_some(failure));
            } else if self.reported.borrow_mut().insert(failure.version) {
                (self.on_event)(ArenaEvent::Notice(&format!(
                    "warning: {} failed on a worker but not here ({}), so the arena plays such \
                     matches itself. Give the workers what it needs, in their --agents or with --allow-read.",
                    members[remote.seat.index()].agent.name,
                    failure.summary
                )));
            }
        }
        Ok(here.unwrap_or(played))
    }
}

impl Failure {
    /// None for what no missing file causes.
    fn of(forfeit: &ForfeitRecord, members: &[Member]) -> Option<Self> {
        let agent = &members[forfeit.seat.index()].agent;
        let why = &forfeit.explanation;
        let last_line = why.stderr.as_deref().and_then(|text| text.lines().last());
        let summary = last_line.filter(|_| why.exit.is_some()).or(why.reason.as_deref());
        let summary = excerpt(summary.unwrap_or_default(), MAX_QUOTED_CHARS);
        (agent.program.is_some() && matches!(forfeit.cause, Forfeit::Crash | Forfeit::Illegal))
            .then(|| Self { version: agent.version(), cause: forfeit.cause, summary })
    }
}

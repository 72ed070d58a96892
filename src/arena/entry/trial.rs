//! A hand-in's first matches, against `random`. One that loses them all on time is withdrawn before
//! the schedule is made, so it costs no more time and gives nobody a win.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::arena::pool::Priority;
use crate::arena::{ArenaError, Entrant, Job, WorkerPool};
use crate::journal::ForfeitRecord;
use crate::model::{Forfeit, Seat, Seed};

const MATCHES: usize = 3;

/// A hand-in that lost all its trial matches on time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Withdrawal {
    pub agent: Arc<Entrant>,
    pub reason: String,
}

/// Tries each of `agents`, in matches like `template`, until it has played one in time.
pub async fn run(
    workers: &WorkerPool,
    template: &Job,
    agents: Vec<Arc<Entrant>>,
) -> Result<Vec<Withdrawal>, ArenaError> {
    let mut remaining = agents;
    let mut withdrawals = Vec::new();
    for number in 0..MATCHES {
        let index = number % template.players.len();
        let submit = |agent: Arc<Entrant>| {
            let mut job = Job { seed: Seed(number as u64), ..template.clone() };
            job.players[index] = Arc::clone(&agent);
            (agent, workers.submit(vec![job], Priority::Urgent))
        };
        let is_own_timeout =
            |it: &ForfeitRecord| Seat::index(it.seat) == index && it.cause == Forfeit::Timeout;
        let running: Vec<_> = remaining.into_iter().map(submit).collect();
        withdrawals.clear();
        for (agent, played) in running {
            let mut forfeits = played.await?.into_iter().flat_map(|played| played.forfeits);
            withdrawals.extend(forfeits.find(is_own_timeout).map(|it| withdraw(agent, it)));
        }
        remaining = withdrawals.iter().map(|it| Arc::clone(&it.agent)).collect();
    }
    Ok(withdrawals)
}

fn withdraw(agent: Arc<Entrant>, last: ForfeitRecord) -> Withdrawal {
    let clock = humantime::format_duration(agent.clock.unwrap_or_default());
    let what = format!(
        "withdrawn, since it lost its first {MATCHES} matches on time, at {clock} for an action"
    );
    let facts = [Some(what), last.explanation.reason, last.explanation.hint];
    Withdrawal { agent, reason: facts.into_iter().flatten().collect::<Vec<_>>().join("; ") }
}

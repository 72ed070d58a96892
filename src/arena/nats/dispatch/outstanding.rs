//! The batches whose results have not come yet.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::arena::entry::Member;
use crate::arena::job::Played;
use crate::arena::nats::messages::{AgentSpec, Batch, BatchId};
use crate::arena::pool::BatchResult;
use crate::arena::{ArenaError, Fingerprint, Job};
use crate::config::ConfigError;

/// Batches of about this length spread evenly over the workers, and little is lost with one. Shorter
/// ones would spend too much of their time on starting programs.
const BATCH_TIME: Duration = Duration::from_secs(2);
/// A batch is overdue after this many times as long as the slowest one took, and no sooner than
/// `MIN_OVERDUE`.
const OVERDUE_RATIO: u32 = 10;
const MIN_OVERDUE: Duration = Duration::from_secs(60);
/// The weight of the latest batch in the mean time of a match.
const SMOOTHING: f64 = 0.25;

#[derive(Default)]
pub struct Outstanding {
    batches: BTreeMap<BatchId, Entry>,
    next_id: u64,
    /// None until a result has come.
    pace: Option<Pace>,
}

struct Entry {
    batch: Rc<Batch>,
    members: Rc<[Member]>,
    on_done: oneshot::Sender<BatchResult>,
    is_published: bool,
    playing_since: Option<Instant>,
    /// How many times it has been overdue. Each doubles the wait.
    copies: u32,
}

#[derive(Clone, Copy)]
struct Pace {
    mean_match: Duration,
    slowest_batch: Duration,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Rejected {
    /// It has been played or cancelled.
    NotWanted,
    /// The results are not those of its matches.
    Malformed,
}

impl Outstanding {
    /// Cuts `jobs`, which have one seating, into batches. Gives the results of each.
    pub fn add(
        &mut self,
        jobs: &[Job],
        players: Arc<[AgentSpec]>,
        members: &Rc<[Member]>,
    ) -> Vec<oneshot::Receiver<BatchResult>> {
        let length = self.pace.map_or(1.0, |pace| BATCH_TIME.div_duration_f64(pace.mean_match));
        let add = |jobs: &[Job]| {
            let (id, first, (on_done, results)) =
                (BatchId(self.next_id), &jobs[0], oneshot::channel());
            self.next_id += 1;
            let batch = Rc::new(Batch {
                id,
                game: first.game.clone(),
                rules: first.rules,
                options: Arc::clone(&first.options),
                players: Arc::clone(&players),
                seeds: jobs.iter().map(|job| job.seed).collect(),
                wants_journal: first.wants_journal,
            });
            let members = Rc::clone(members);
            let entry = Entry {
                batch,
                members,
                on_done,
                is_published: false,
                playing_since: None,
                copies: 0,
            };
            self.batches.insert(id, entry);
            results
        };
        jobs.chunks((length as usize).max(1)).map(add).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    pub fn has_programs(&self) -> bool {
        self.members().any(|member| member.files.is_some())
    }

    /// The agent with this code, if it has a match to play.
    pub fn member(&self, code: Fingerprint) -> Option<Member> {
        self.members().find(|member| member.agent.code == Some(code)).cloned()
    }

    fn members(&self) -> impl Iterator<Item = &Member> {
        self.batches.values().flat_map(|entry| entry.members.iter())
    }

    /// Ends the batches of the agent with this code.
    pub fn fail(&mut self, code: Fingerprint, why: &ConfigError) {
        let has_code = |_: &BatchId, entry: &mut Entry| {
            entry.members.iter().any(|it| it.agent.code == Some(code))
        };
        for (_, entry) in self.batches.extract_if(.., has_code) {
            entry.on_done.send(Err(ArenaError::Match(why.clone()))).ok();
        }
    }

    /// The code of the programs in a batch.
    pub fn programs_of(&self, id: BatchId) -> Vec<Fingerprint> {
        let members = self.batches.get(&id).into_iter().flat_map(|entry| entry.members.iter());
        members.filter_map(|member| member.agent.code).collect()
    }

    pub fn remove_cancelled(&mut self) {
        self.batches.retain(|_, entry| !entry.on_done.is_closed());
    }

    /// The oldest first.
    pub fn unpublished(&self) -> impl Iterator<Item = Rc<Batch>> {
        self.batches.values().filter(|it| !it.is_published).map(|it| Rc::clone(&it.batch))
    }

    pub fn mark_published(&mut self, id: BatchId) {
        if let Some(entry) = self.batches.get_mut(&id) {
            entry.is_published = true;
        }
    }

    /// For when the broker has none of them.
    pub fn mark_lost(&mut self) {
        for entry in self.batches.values_mut() {
            entry.is_published = false;
        }
    }

    /// Has a batch published again if its worker is alive but seems stuck.
    pub fn mark_overdue(&mut self) {
        let slowest = self.pace.map_or(MIN_OVERDUE, |pace| pace.slowest_batch);
        let first_limit = slowest.saturating_mul(OVERDUE_RATIO).max(MIN_OVERDUE);
        for entry in self.batches.values_mut() {
            let limit = first_limit.saturating_mul(2_u32.saturating_pow(entry.copies));
            if entry.playing_since.is_some_and(|since| since.elapsed() > limit) {
                (entry.is_published, entry.copies) = (false, entry.copies + 1);
            }
        }
    }

    pub fn check_wanted(&self, id: BatchId) -> Result<(), Rejected> {
        self.batches
            .get(&id)
            .filter(|it| !it.on_done.is_closed())
            .map(drop)
            .ok_or(Rejected::NotWanted)
    }

    pub fn mark_playing(&mut self, id: BatchId) -> Result<(), Rejected> {
        if let Some(entry) = self.batches.get_mut(&id) {
            entry.playing_since.get_or_insert_with(Instant::now);
        }
        self.check_wanted(id)
    }

    /// Only the first results of a batch count.
    pub fn finish(
        &mut self,
        id: BatchId,
        matches: Vec<Played>,
        took: Duration,
    ) -> Result<(), Rejected> {
        let batch = &self.batches.get(&id).ok_or(Rejected::NotWanted)?.batch;
        let fits = |played: &Played| {
            played.has_seats(batch.players.len()) && played.journal.is_some() == batch.wants_journal
        };
        if matches.len() != batch.seeds.len() || !matches.iter().all(fits) {
            return Err(Rejected::Malformed);
        }
        // A longer time would cut the batches no shorter.
        let each = (took / matches.len() as u32).min(BATCH_TIME * 2);
        self.pace =
            Some(self.pace.map_or(Pace { mean_match: each, slowest_batch: took }, |pace| Pace {
                mean_match: pace.mean_match.mul_f64(1.0 - SMOOTHING) + each.mul_f64(SMOOTHING),
                slowest_batch: pace.slowest_batch.max(took),
            }));
        let entry = self.batches.remove(&id).ok_or(Rejected::NotWanted)?;
        entry.on_done.send(Ok(matches)).map_err(|_| Rejected::NotWanted)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use serde_json::Value;

    use super::*;
    use crate::model::Seed;

    const SECOND: Duration = Duration::from_secs(1);

    fn add(outstanding: &mut Outstanding, count: u64) -> Vec<oneshot::Receiver<BatchResult>> {
        let job = |seed| Job {
            game: "game".into(),
            rules: 1,
            options: Value::Null.into(),
            players: Vec::new(),
            seed: Seed(seed),
            wants_journal: false,
        };
        outstanding.add(&(0..count).map(job).collect_vec(), [].into(), &[].into())
    }

    fn played(actions: u64) -> Vec<Played> {
        vec![Played {
            actions,
            outcome: None,
            forfeits: Vec::new(),
            times: Vec::new(),
            journal: None,
        }]
    }

    fn publish(outstanding: &mut Outstanding) -> Vec<BatchId> {
        let ids = outstanding.unpublished().map(|batch| batch.id).collect_vec();
        for &id in &ids {
            outstanding.mark_published(id);
        }
        ids
    }

    #[test]
    fn only_the_first_whole_result_counts() {
        let mut outstanding = Outstanding::default();
        let mut results = add(&mut outstanding, 1).remove(0);
        assert_eq!(outstanding.finish(BatchId(0), Vec::new(), SECOND), Err(Rejected::Malformed));
        assert_eq!(outstanding.finish(BatchId(0), played(7), SECOND), Ok(()));
        assert_eq!(outstanding.finish(BatchId(0), played(8), SECOND), Err(Rejected::NotWanted));
        assert_eq!(results.try_recv().unwrap().unwrap()[0].actions, 7);
    }

    #[test]
    fn quick_matches_go_in_longer_batches() {
        for (took, batches) in [(SECOND * 10, 8), (SECOND / 2, 2), (Duration::ZERO, 1)] {
            let mut outstanding = Outstanding::default();
            let first = add(&mut outstanding, 8);
            assert_eq!(first.len(), 8);
            outstanding.finish(BatchId(0), played(0), took).unwrap();
            assert_eq!(add(&mut outstanding, 8).len(), batches);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_batch_that_a_live_worker_never_ends_is_published_again_ever_more_rarely() {
        let mut outstanding = Outstanding::default();
        let _results = add(&mut outstanding, 3);
        publish(&mut outstanding);
        outstanding.finish(BatchId(0), played(0), SECOND * 10).unwrap();
        outstanding.mark_playing(BatchId(1)).unwrap();
        let mut times = Vec::new();
        for seconds in 1..=500 {
            tokio::time::advance(SECOND).await;
            outstanding.mark_overdue();
            times.extend(publish(&mut outstanding).into_iter().map(|id| (seconds, id.0)));
        }
        assert_eq!(times, [(101, 1), (201, 1), (401, 1)]);
    }
}

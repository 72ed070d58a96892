//! The blocks that workers have been given. They are counted in the order in which they were given,
//! so the number of workers changes no result.

use std::collections::VecDeque;
use std::rc::Rc;

use itertools::Itertools;

use super::workers::{PendingBatch, Workers};
use crate::arena::ArenaError;
use crate::arena::entry::Member;
use crate::arena::job::Played;
use crate::arena::schedule::Block;
use crate::arena::schedule::Rounds;
use crate::arena::version::RunGuard;

pub struct Submitted {
    pub block: Block,
    /// Those of the block's set.
    pub members: Vec<Member>,
    /// By seating: first those that are `played`, and then those in `waiting`.
    pub played: Vec<Vec<Played>>,
    waiting: VecDeque<PendingBatch>,
    _running: Vec<RunGuard>,
}

#[derive(Default)]
pub struct InFlight(VecDeque<Submitted>);

impl Submitted {
    /// With a batch for each seating.
    pub fn new(
        block: Block,
        members: Vec<Member>,
        waiting: VecDeque<PendingBatch>,
        workers: Workers<'_>,
    ) -> Self {
        let local = members.iter().filter(|_| workers.is_local());
        let _running = local.filter_map(|it| Some(it.files.as_ref()?.mark_running())).collect();
        Self { block, members, played: Vec::new(), waiting, _running }
    }

    fn batches(&self) -> usize {
        self.played.len() + self.waiting.len()
    }

    /// Whether its agents' files are those that `current` has, unchanged.
    fn is_of<'a>(&self, current: impl Fn(usize) -> Option<&'a Member>) -> bool {
        let files = |member: &Member| member.files.as_ref().map(Rc::as_ptr);
        self.members.iter().enumerate().all(|(index, own)| {
            !own.is_changed() && current(index).is_some_and(|it| files(it) == files(own))
        })
    }
}

impl InFlight {
    pub fn blocks(&self) -> usize {
        self.0.len()
    }

    pub fn matches(&self) -> u64 {
        self.0.iter().map(|it| (it.batches() * it.block.rounds.len()) as u64).sum()
    }

    pub fn push(&mut self, submitted: Submitted) {
        self.0.push_back(submitted);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The oldest block, once it is played. It loses nothing if it is cancelled, and never resolves
    /// if there is no block.
    pub async fn next(&mut self) -> Result<Submitted, ArenaError> {
        loop {
            let Some(oldest) = self.0.front_mut() else { return std::future::pending().await };
            if let Some(batch) = oldest.waiting.front_mut() {
                let played = batch.await;
                oldest.waiting.pop_front();
                oldest.played.push(played?);
            } else if let Some(done) = self.0.pop_front() {
                return Ok(done);
            }
        }
    }

    /// Keeps the blocks that so many `workers` are playing now, if their agents are still `current`,
    /// and adds them to `rounds`. The others are cancelled.
    pub fn keep_running<'a>(
        &mut self,
        workers: usize,
        rounds: &mut Rounds,
        current: impl Fn(&Block, usize) -> Option<&'a Member>,
    ) {
        let mut running = 0;
        self.0 = (self.0.drain(..))
            .filter(|submitted| {
                let Block { set, rounds: own } = &submitted.block;
                let is_kept = running < workers
                    && rounds.is_next(set, own.start)
                    && submitted.is_of(|index| current(&submitted.block, index));
                running += submitted.waiting.len();
                if is_kept {
                    rounds.set(set, own.end);
                }
                is_kept
            })
            .collect_vec()
            .into();
    }
}

//! A build without the feature `nats`, which refuses to use a broker.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::rc::Rc;

use crate::arena::entry::Member;
use crate::arena::pool::BatchResult;
use crate::arena::{ArenaError, ArenaOptions, Fingerprint, Job, WorkerOptions, WorkerPool};
use crate::engine::Games;

pub enum RemotePool {}

impl RemotePool {
    pub async fn connect(_: &ArenaOptions) -> Result<Self, ArenaError> {
        Err(unsupported())
    }

    pub fn capacity(&self) -> NonZeroUsize {
        match *self {}
    }

    pub fn declined(&self) -> HashSet<Fingerprint> {
        match *self {}
    }

    pub fn submit(
        &self,
        _: Vec<Job>,
        _: &[&Member],
        _: &Rc<WorkerPool>,
    ) -> std::future::Ready<BatchResult> {
        match *self {}
    }

    pub async fn close(self) {}
}

pub async fn run_worker(_: &Games, _: WorkerOptions, _: impl Future) -> Result<u64, ArenaError> {
    Err(unsupported())
}

fn unsupported() -> ArenaError {
    ArenaError::Broker(
        "this build cannot use NATS; build it with playhouse's feature `nats`".into(),
    )
}

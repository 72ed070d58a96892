//! A build without the feature `nats`, which refuses to use a broker.

use std::num::NonZeroUsize;

use crate::arena::entry::Member;
use crate::arena::pool::BatchResult;
use crate::arena::{ArenaError, ArenaOptions, Job, WorkerOptions};
use crate::engine::Games;

pub enum RemotePool {}

impl RemotePool {
    pub async fn connect(_: &ArenaOptions) -> Result<Self, ArenaError> {
        Err(unsupported())
    }

    pub fn capacity(&self) -> NonZeroUsize {
        match *self {}
    }

    pub fn submit(&self, _: Vec<Job>, _: &[&Member]) -> std::future::Ready<BatchResult> {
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

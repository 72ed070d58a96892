//! The matches that wait to be played, whoever plays them.

use tokio::sync::{mpsc, oneshot};

use crate::arena::job::Played;
use crate::arena::{ArenaError, Job};

pub type BatchResult = Result<Vec<Played>, ArenaError>;

/// Matches with the same seating and different seeds, so that one process can play them all.
pub struct JobBatch {
    pub jobs: Vec<Job>,
    /// The results of the first jobs.
    pub played: Vec<Played>,
    /// Whether the next batch is only submitted after these results, so its processes should wait.
    pub expects_more: bool,
    /// It is closed if the results are no longer wanted.
    pub on_done: oneshot::Sender<BatchResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Before all others that wait.
    Urgent,
    Normal,
}

pub struct BatchSender {
    urgent: mpsc::UnboundedSender<JobBatch>,
    normal: mpsc::UnboundedSender<JobBatch>,
}

pub struct BatchQueue {
    urgent: mpsc::UnboundedReceiver<JobBatch>,
    normal: mpsc::UnboundedReceiver<JobBatch>,
    requeue: mpsc::WeakUnboundedSender<JobBatch>,
}

pub fn channel() -> (BatchSender, BatchQueue) {
    let ((urgent, urgent_queue), (normal, normal_queue)) =
        (mpsc::unbounded_channel(), mpsc::unbounded_channel());
    let requeue = urgent.downgrade();
    (
        BatchSender { urgent, normal },
        BatchQueue { urgent: urgent_queue, normal: normal_queue, requeue },
    )
}

impl BatchSender {
    pub fn send(&self, batch: JobBatch, priority: Priority) {
        let queue = if priority == Priority::Urgent { &self.urgent } else { &self.normal };
        queue.send(batch).ok();
    }
}

impl BatchQueue {
    /// None once the sender is dropped and nothing is left.
    pub async fn next(&mut self) -> Option<JobBatch> {
        tokio::select! {
            biased;
            Some(batch) = self.urgent.recv() => Some(batch),
            batch = self.normal.recv() => batch,
        }
    }

    pub fn try_next(&mut self) -> Option<JobBatch> {
        self.urgent.try_recv().or_else(|_| self.normal.try_recv()).ok()
    }

    /// A way to put a batch back, which does not keep the queue open.
    pub fn requeue(&self) -> mpsc::WeakUnboundedSender<JobBatch> {
        self.requeue.clone()
    }
}

//! A message that a worker has taken from a queue.

use std::convert::Infallible;
use std::time::Duration;

use async_nats::jetstream::{AckKind, Message};

use crate::arena::nats::messages::Batch;
use crate::arena::nats::queue::{Error, Queue};

pub const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);

/// An acknowledgement that is lost only delays a batch, or has it delivered once more.
pub struct Delivery {
    pub queue: Queue,
    message: Message,
    /// Where the batch is, if it is too large for a message.
    object: Option<String>,
}

impl Delivery {
    pub fn new(queue: Queue, message: Message) -> Self {
        Self { queue, message, object: None }
    }

    pub async fn read(&mut self) -> Result<Batch, Error> {
        let (batch, object) = self.queue.decode(&self.message.payload).await?;
        self.object = object;
        Ok(batch)
    }

    /// Keeps the broker from giving it to another worker, until this is dropped.
    pub async fn keep(&self) -> Infallible {
        loop {
            tokio::time::sleep(HEARTBEAT_INTERVAL).await;
            if self.queue.broker.is_connected() {
                self.message.ack_with(AckKind::Progress).await.ok();
            }
        }
    }

    /// Removes it from the queue.
    pub async fn finish(self) {
        self.message.ack().await.ok();
        if let Some(object) = &self.object {
            self.queue.remove(object).await;
        }
    }

    pub async fn give_back(self) {
        self.message.ack_with(AckKind::Nak(None)).await.ok();
    }
}

//! Finds the next batch that this worker can play.

use std::time::Duration;

use async_nats::jetstream::consumer::PullConsumer;
use futures_util::StreamExt;
use tokio::time::timeout;

use super::agents::{Agents, Prepared};
use super::arenas::Arenas;
use super::delivery::Delivery;
use super::ready_program::Unready;
use crate::arena::nats::messages::{Reply, Request};
use crate::arena::nats::queue::Queue;

/// How far into a queue the worker looks for a batch that it can play.
const MAX_DECLINED: usize = 256;
/// How long a queue is left to others when the worker can play nothing in it.
pub const DECLINE_PAUSE: Duration = Duration::from_secs(2);
const PULL_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Intake<'a> {
    arenas: &'a Arenas,
    agents: Agents<'a>,
}

impl<'a> Intake<'a> {
    pub fn new(arenas: &'a Arenas, agents: Agents<'a>) -> Self {
        Self { arenas, agents }
    }

    pub async fn next(&mut self) -> (Delivery, Prepared) {
        loop {
            for queue in self.arenas.due() {
                let mut declined = Vec::new();
                let found = self.search(&queue, &mut declined).await;
                let is_of_no_use = found.is_none() && !declined.is_empty();
                self.arenas.end_turn(queue.run, DECLINE_PAUSE * u32::from(is_of_no_use));
                for delivery in declined {
                    delivery.give_back().await;
                }
                if let Some(found) = found {
                    return found;
                }
            }
            self.arenas.announced().await;
        }
    }

    /// It holds on to what it has `declined`, since the broker would deliver that again first.
    async fn search(
        &mut self,
        queue: &Queue,
        declined: &mut Vec<Delivery>,
    ) -> Option<(Delivery, Prepared)> {
        let consumer = queue.consumer().await.ok()?;
        while declined.len() < MAX_DECLINED {
            let mut delivery = pull(queue, &consumer).await?;
            match self.prepare(&mut delivery).await {
                Ok(prepared) => return Some((delivery, prepared)),
                Err(Unready::NotWanted) => delivery.finish().await,
                Err(Unready::Declined(reason)) => {
                    self.arenas.decline(queue.run, reason).await;
                    declined.push(delivery);
                }
                Err(Unready::Unreachable) => {
                    declined.push(delivery);
                    break;
                }
            }
        }
        None
    }

    async fn prepare(&mut self, delivery: &mut Delivery) -> Result<Prepared, Unready> {
        // The arena publishes again whatever it still misses once the queue is empty.
        let batch = delivery.read().await.map_err(|error| {
            self.arenas
                .notice_once(delivery.queue.run, format!("warning: cannot read a batch: {error}"));
            Unready::NotWanted
        })?;
        let prepare = async {
            match delivery.queue.request(&Request::Taken(batch.id)).await {
                Ok(Reply::NotWanted) => Err(Unready::NotWanted),
                Ok(_) => self.agents.prepare(&delivery.queue, batch).await,
                Err(_) => Err(Unready::Unreachable),
            }
        };
        tokio::select! {
            prepared = prepare => prepared,
            never = delivery.keep() => match never {},
        }
    }
}

/// It does not wait for a message, so a worker never holds one that it has no job free for.
async fn pull(queue: &Queue, consumer: &PullConsumer) -> Option<Delivery> {
    let pull = async { consumer.fetch().max_messages(1).messages().await.ok()?.next().await?.ok() };
    Some(Delivery::new(queue.clone(), timeout(PULL_TIMEOUT, pull).await.ok()??))
}

//! What one run keeps on the broker: a work queue, and an object store for what is too large for a
//! message. Nothing in either has to survive, since the arena can always send it again.

use std::rc::Rc;
use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::object_store::{self, ObjectMetadata};
use async_nats::jetstream::stream::{self, RetentionPolicy};
use async_nats::{RequestErrorKind, Subscriber};
use bytesize::ByteSize;
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use super::broker::Broker;
use super::messages::{Batch, Reply, Request, RunId};

/// A batch goes to another worker once its own has been silent for this long.
pub const ACK_WAIT: Duration = Duration::from_secs(10);
pub const MAX_OBJECT_SIZE: ByteSize = ByteSize::mib(512);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The arena has to pack and upload the files before it answers.
const FETCH_TIMEOUT: Duration = Duration::from_secs(300);
const CHUNK_SIZE: usize = 128 * 1024;
const STREAM_PREFIX: &str = "PLAYHOUSE_";
const CONSUMER: &str = "workers";

pub type Error = async_nats::Error;

#[derive(Clone)]
pub struct Queue {
    pub broker: Broker,
    pub run: RunId,
}

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    /// The broker knows that nobody listens.
    #[error("the arena has stopped")]
    NoArena,
    #[error(transparent)]
    Other(#[from] Error),
}

/// The body of a message.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Payload<T> {
    Inline(T),
    /// The name of an object that holds an `Inline`.
    Stored(String),
}

/// The messages that a queue holds.
pub struct Backlog {
    /// No worker has seen these.
    pub waiting: u64,
    /// Workers have taken these, or given them back.
    pub taken: usize,
}

// The futures are boxed, since those of async-nats are large, and each caller would otherwise
// compile a copy of them.
impl Queue {
    /// Every queue on the broker, whether its arena is alive or not.
    pub fn all(broker: &Broker) -> LocalBoxFuture<'_, Vec<Self>> {
        Box::pin(async move {
            let (mut names, mut queues) = (broker.jetstream.stream_names(), Vec::new());
            while let Some(Ok(name)) = names.next().await {
                let run = name
                    .strip_prefix(STREAM_PREFIX)
                    .and_then(|it| u64::from_str_radix(it, 16).ok());
                let queue = run.map(|run| Self { broker: broker.clone(), run: RunId(run) });
                queues.extend(queue.filter(|queue| queue.stream() == name));
            }
            queues
        })
    }

    fn stream(&self) -> String {
        format!("{STREAM_PREFIX}{}", self.run)
    }

    fn bucket(&self) -> String {
        format!("playhouse_{}", self.run)
    }

    fn batches_subject(&self) -> String {
        format!("playhouse.{}.batches", self.run)
    }

    fn requests_subject(&self) -> String {
        format!("playhouse.{}.requests", self.run)
    }

    /// Makes whatever is missing.
    pub fn create(&self) -> LocalBoxFuture<'_, Result<(), Error>> {
        Box::pin(async move {
            let jetstream = &self.broker.jetstream;
            let stream = stream::Config {
                name: self.stream(),
                subjects: vec![self.batches_subject()],
                retention: RetentionPolicy::WorkQueue,
                ..Default::default()
            };
            let stream = jetstream.get_or_create_stream(stream).await?;
            let bucket = object_store::Config { bucket: self.bucket(), ..Default::default() };
            jetstream.create_object_store(bucket).await?;
            let consumer = pull::Config {
                durable_name: Some(CONSUMER.into()),
                ack_wait: ACK_WAIT,
                max_ack_pending: -1,
                ..Default::default()
            };
            stream.get_or_create_consumer(CONSUMER, consumer).await?;
            Ok(())
        })
    }

    /// What it fails to delete is left for the next arena that starts.
    pub fn delete(&self) -> LocalBoxFuture<'_, ()> {
        Box::pin(async move {
            self.broker.jetstream.delete_object_store(self.bucket()).await.ok();
            self.broker.jetstream.delete_stream(self.stream()).await.ok();
        })
    }

    pub fn consumer(&self) -> LocalBoxFuture<'_, Result<PullConsumer, Error>> {
        Box::pin(async move {
            Ok(self.broker.jetstream.get_consumer_from_stream(CONSUMER, self.stream()).await?)
        })
    }

    pub async fn backlog(&self) -> Result<Backlog, Error> {
        let consumer = self.consumer().await?;
        let info = consumer.cached_info();
        Ok(Backlog { waiting: info.num_pending, taken: info.num_ack_pending })
    }

    /// Returns once the broker has stored them all.
    pub fn push<'a>(&'a self, batches: &'a [Rc<Batch>]) -> LocalBoxFuture<'a, Result<(), Error>> {
        Box::pin(async move {
            let mut acks = Vec::new();
            for batch in batches {
                let payload = self.encode(&**batch).await?;
                acks.push(
                    self.broker.jetstream.publish(self.batches_subject(), payload.into()).await?,
                );
            }
            for ack in acks {
                ack.await?;
            }
            Ok(())
        })
    }

    pub async fn requests(&self) -> Result<Subscriber, Error> {
        Ok(self.broker.client.subscribe(self.requests_subject()).await?)
    }

    /// Sends `request` without waiting for the arena.
    pub fn notify<'a>(&'a self, request: &'a Request) -> LocalBoxFuture<'a, ()> {
        Box::pin(async move {
            if let Ok(payload) = self.encode(request).await {
                self.broker.client.publish(self.requests_subject(), payload.into()).await.ok();
            }
        })
    }

    pub fn request<'a>(
        &'a self,
        request: &'a Request,
    ) -> LocalBoxFuture<'a, Result<Reply, RequestError>> {
        Box::pin(async move {
            let limit =
                if matches!(request, Request::Fetch(_)) { FETCH_TIMEOUT } else { REQUEST_TIMEOUT };
            let exchange = async {
                let payload = self.encode(request).await?;
                let message =
                    async_nats::Request::new().payload(payload.into()).timeout(Some(limit));
                match self.broker.client.send_request(self.requests_subject(), message).await {
                    Ok(reply) => Ok(self.decode_last(&reply.payload).await?),
                    Err(error) if error.kind() == RequestErrorKind::NoResponders => {
                        Err(RequestError::NoArena)
                    }
                    Err(error) => Err(RequestError::Other(error.into())),
                }
            };
            tokio::select! {
                biased;
                () = self.broker.disconnected() => Err(Error::from("the broker is unreachable").into()),
                reply = exchange => reply,
            }
        })
    }

    /// What is too large for a message goes to the object store.
    pub async fn encode(&self, value: &impl Serialize) -> Result<Vec<u8>, Error> {
        let bytes = serde_json::to_vec(&Payload::Inline(value))?;
        if bytes.len() <= self.broker.client.max_payload() {
            return Ok(bytes);
        }
        Ok(serde_json::to_vec(&Payload::<()>::Stored(self.put(&bytes).await?))?)
    }

    /// Also gives the name of the object that held the value, if one did.
    pub async fn decode<T: DeserializeOwned>(
        &self,
        bytes: &[u8],
    ) -> Result<(T, Option<String>), Error> {
        match serde_json::from_slice(bytes)? {
            Payload::Inline(value) => Ok((value, None)),
            Payload::Stored(object) => match serde_json::from_slice(&self.get(&object).await?)? {
                Payload::Inline(value) => Ok((value, Some(object))),
                Payload::Stored(_) => Err("one object names another".into()),
            },
        }
    }

    /// For a message that nobody reads again.
    pub async fn decode_last<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Error> {
        let (value, object) = self.decode(bytes).await?;
        if let Some(object) = object {
            self.remove(&object).await;
        }
        Ok(value)
    }

    /// Gives the name of the new object.
    pub fn put<'a>(&'a self, mut bytes: &'a [u8]) -> LocalBoxFuture<'a, Result<String, Error>> {
        Box::pin(async move {
            let object = ObjectMetadata {
                name: format!("{:032x}", rand::random::<u128>()),
                chunk_size: Some(CHUNK_SIZE.min(self.broker.client.max_payload())),
                ..Default::default()
            };
            let store = self.broker.jetstream.get_object_store(self.bucket()).await?;
            Ok(store.put(object, &mut bytes).await?.name)
        })
    }

    pub fn get<'a>(&'a self, name: &'a str) -> LocalBoxFuture<'a, Result<Vec<u8>, Error>> {
        Box::pin(async move {
            let store = self.broker.jetstream.get_object_store(self.bucket()).await?;
            let (mut object, mut bytes) = (store.get(name).await?, Vec::new());
            while timeout(REQUEST_TIMEOUT, object.read_buf(&mut bytes)).await?? > 0 {
                if bytes.len() as u64 > MAX_OBJECT_SIZE.as_u64() {
                    return Err(format!("an object is over {MAX_OBJECT_SIZE}").into());
                }
            }
            Ok(bytes)
        })
    }

    /// An object that stays is deleted with the queue.
    pub fn remove<'a>(&'a self, name: &'a str) -> LocalBoxFuture<'a, ()> {
        Box::pin(async move {
            if let Ok(store) = self.broker.jetstream.get_object_store(self.bucket()).await {
                store.delete(name).await.ok();
            }
        })
    }
}

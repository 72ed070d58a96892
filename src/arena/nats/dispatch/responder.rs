//! Answers the workers' requests.

use std::sync::Arc;

use async_nats::{Message, Subscriber};
use futures_util::StreamExt;
use tokio::sync::Semaphore;

use super::State;
use super::outstanding::Rejected;
use crate::arena::nats::bundle::Bundle;
use crate::arena::nats::messages::{Reply, Request};
use crate::arena::nats::queue::Error;
use crate::arena::{ArenaEvent, Fingerprint};
use crate::config::ConfigError;
use crate::model::excerpt;
use crate::text::counted;

const MAX_REQUESTS_AT_ONCE: usize = 256;
/// Each is held in memory.
const MAX_BUNDLES_AT_ONCE: usize = 2;
const MAX_REASON_CHARS: usize = 1000;

pub async fn run(state: &State, requests: Subscriber) {
    let responder = Responder { state, bundles: Semaphore::new(MAX_BUNDLES_AT_ONCE) };
    requests.for_each_concurrent(MAX_REQUESTS_AT_ONCE, |it| responder.respond(it)).await;
}

struct Responder<'a> {
    state: &'a State,
    bundles: Semaphore,
}

impl Responder<'_> {
    /// A worker that gets no reply asks again.
    async fn respond(&self, message: Message) {
        let queue = &self.state.queue;
        let reply = match queue.decode_last(&message.payload).await {
            Ok(request) => self.handle(request).await,
            Err(error) => Reply::Refused(format!("the arena cannot read the request: {error}")),
        };
        if let Some(subject) = message.reply
            && let Ok(payload) = queue.encode(&reply).await
        {
            queue.broker.client.publish(subject, payload.into()).await.ok();
        }
    }

    async fn handle(&self, request: Request) -> Reply {
        let State { outstanding, workers, on_event, .. } = self.state;
        let mut checked = Ok(());
        match request {
            Request::Present(worker) => {
                let line = format!(
                    "Worker {} has joined, with {}.",
                    worker.name,
                    counted(worker.jobs, "job")
                );
                if workers.borrow_mut().insert(worker) {
                    self.state.notice(&line);
                }
            }
            Request::Leaving(worker) => {
                if workers.borrow_mut().remove(&worker) {
                    self.state.notice(&format!("Worker {} has left.", worker.name));
                }
            }
            Request::Declined { worker, reason, program } => {
                if let Some(code) = program {
                    workers.borrow_mut().mark_declined(&worker, code);
                }
                let reason = excerpt(&reason, MAX_REASON_CHARS);
                if workers.borrow_mut().add_reason(&worker, &reason) {
                    self.state
                        .notice(&format!("Worker {} declines matches: {reason}", worker.name));
                }
            }
            Request::Taken(batch) => checked = outstanding.borrow().check_wanted(batch),
            Request::Playing(batch) => checked = outstanding.borrow_mut().mark_playing(batch),
            Request::Played { batch, matches, took } => {
                let count = matches.len();
                for code in outstanding.borrow().programs_of(batch) {
                    workers.borrow_mut().mark_played(code);
                }
                checked = outstanding.borrow_mut().finish(batch, matches, took);
                for _ in (0..count).filter(|_| checked.is_ok()) {
                    on_event(ArenaEvent::MatchPlayed);
                }
            }
            Request::Fetch(code) => {
                return self
                    .upload(code)
                    .await
                    .unwrap_or_else(|why| Reply::Refused(why.to_string()));
            }
            Request::Ping => {}
        }
        match checked {
            Ok(()) => Reply::Ok,
            Err(Rejected::NotWanted) => Reply::NotWanted,
            Err(Rejected::Malformed) => Reply::Refused("its results do not fit the matches".into()),
        }
    }

    async fn upload(&self, code: Fingerprint) -> Result<Reply, Error> {
        let _permit = self.bundles.acquire().await?;
        let Some(member) = self.state.outstanding.borrow().member(code) else {
            return Ok(Reply::NotWanted);
        };
        let (Some(program), Some(files)) = (&member.agent.program, &member.files) else {
            return Ok(Reply::NotWanted);
        };
        let (program, paths) = (Arc::clone(program), files.paths());
        let bundle = tokio::task::spawn_blocking(move || Bundle::pack(&program, paths)).await??;
        member.check_files(&*self.state.on_event);
        if member.is_changed() {
            if !self.state.is_watching {
                let why =
                    ConfigError::new(format!("the files of `{}` have changed", member.agent.name));
                self.state
                    .outstanding
                    .borrow_mut()
                    .fail(code, &why.help("run the arena again, or give it --watch"));
            }
            return Err("its files have changed".into());
        }
        let object = self.state.queue.put(&bundle.zip).await?;
        Ok(Reply::Bundle { object, program: bundle.program.into() })
    }
}

//! What the host says, in the types that a player knows.

use std::time::Duration;

use actix::{Context, Handler};
use serde::Deserialize;

use super::{CoordinatorProxy, Outgoing};
use crate::journal::TokenFile;
use crate::model::{Game, Presence};
use crate::players::JoinError;
use crate::runtime::{End, Prompt, RejectReason, Rejected, ToPlayer, Update};
use crate::wire::{Code, FromHost, FromLink, Received, ToHost, from_host};

impl<G: Game> Handler<FromLink<FromHost>> for CoordinatorProxy<G> {
    type Result = ();

    fn handle(&mut self, message: FromLink<FromHost>, context: &mut Context<Self>) {
        match message {
            _ if self.report.is_some() => {}
            FromLink::Received(Received { message, .. }) => {
                let message = message.map_err(|bad| format!("a message with {}", bad.problem));
                if let Err(what) = message.and_then(|message| self.hear(message)) {
                    self.end(End::Interrupted(JoinError::Unreadable(what).to_string()));
                }
            }
            FromLink::Presence(Presence::Gone) => {
                self.link = None;
                self.retry(1, context);
            }
            FromLink::Presence(state) => self.set_status(state, self.status.activity),
            FromLink::Fault(_) => {
                self.end(End::Interrupted(JoinError::Unreadable("a bad frame".into()).to_string()));
            }
        }
    }
}

impl<G: Game> CoordinatorProxy<G> {
    fn hear(&mut self, message: FromHost) -> Result<(), String> {
        match message {
            FromHost::Update(update) => self.update(*update)?,
            FromHost::Pong => self.send_outgoing(),
            FromHost::Presence(from_host::Presence { seat, name, state }) => {
                self.names.set(seat, Some(name.clone()));
                self.tell(ToPlayer::Presence { seat, name, state });
            }
            FromHost::Rejected(rejected) => self.note_rejection(rejected),
            FromHost::Over(from_host::Over { outcome, actions }) => {
                self.actions = actions;
                self.end(outcome.map_or(End::Failed("see the host's log".into()), End::Decided));
            }
            FromHost::Left => {
                self.token_file.take().into_iter().for_each(TokenFile::forget);
                self.end(End::Suspended);
            }
            FromHost::Error(error) if error.code == Code::Replaced => {
                self.end(End::Interrupted("another `join` has taken over this seat".into()));
            }
            FromHost::Error(error) if error.code == Code::NoSuchMatch => self.end(End::Expired),
            FromHost::Error(error) if error.code == Code::Busy => {
                self.end(End::Interrupted(format!(
                    "{error}; join again once it has been restarted"
                )));
            }
            FromHost::Error(error) if error.code == Code::BadMessage => {
                self.outgoing = None;
                self.tell(ToPlayer::Declined(error.message));
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, update: from_host::Update) -> Result<(), String> {
        let from_host::Update { view, events, to_act, actions, accepted, forfeit, prompt } = update;
        let view = G::View::deserialize(&view).map_err(|why| format!("an unknown view ({why})"))?;
        self.actions = actions;
        self.outgoing.take_if(|Outgoing { message, is_sent }| match message {
            ToHost::Act { id, .. } => accepted > *id,
            _ => *is_sent && forfeit.is_some(),
        });
        self.accepted = Some(accepted);
        // A prompt that comes again after a lost link may be answered already.
        let prompt = prompt.filter(|prompt| !self.is_sending(prompt.id));
        self.tell(ToPlayer::Update(Update {
            view: view.into(),
            events: events.iter().filter_map(|event| G::Event::deserialize(event).ok()).collect(),
            is_public: false,
            forfeit: forfeit.map(|forfeit| (forfeit.seat, forfeit.cause)),
            to_act,
            actions,
            accepted,
            prompt: prompt.map(|prompt| Prompt {
                id: prompt.id,
                time_left: prompt.ms.map(Duration::from_millis),
            }),
        }));
        self.send_outgoing();
        Ok(())
    }

    fn note_rejection(&mut self, from_host::Rejected { id, code, message }: from_host::Rejected) {
        let refusal = match code {
            Code::Stale => RejectReason::Stale,
            Code::NotYourTurn => RejectReason::NotYourTurn,
            _ => RejectReason::Illegal,
        };
        self.outgoing = None;
        self.tell(ToPlayer::Rejected(Rejected { id, refusal, message }));
    }
}

//! The requests that a visitor cannot answer alone. It hears nothing else until each is settled.

use std::sync::Arc;

use actix::{ActorFutureExt, AsyncContext, Context, WrapFuture};

use super::Session;
use crate::journal::Token;
use crate::players::Peer;
use crate::runtime::JoinKind;
use crate::server::listing::Entrance;
use crate::server::lobby::{Enter, List};
use crate::wire::from_host::{Created, Matches};
use crate::wire::{Code, Create, Receipt};

impl Session {
    pub(super) fn list(&self, receipt: Receipt, context: &mut Context<Self>) {
        context.wait(self.lobby.send(List).into_actor(self).map(|matches, this, _| {
            this.send(&Matches { matches: matches.unwrap_or_default() });
            drop(receipt);
        }));
    }

    pub(super) fn create_match(
        &self,
        create: Create,
        receipt: Receipt,
        context: &mut Context<Self>,
    ) {
        let Some(offer) = &self.house.offer else {
            return self.refuse(&Code::Busy.because("this host plays one match; `join` it"));
        };
        let created = Arc::clone(offer).create(create, self.address);
        context.wait(created.into_actor(self).map(|created, this, _| match created {
            Ok(id) => {
                this.send(&Created { id: id.to_string() });
                receipt.accept();
            }
            Err(error) => this.refuse(&error),
        }));
    }

    pub(super) fn join(
        &self,
        id: Option<String>,
        token: Option<String>,
        receipt: Receipt,
        context: &mut Context<Self>,
    ) {
        let is_return = token.is_some();
        let token = token.map_or_else(Token::draw, Token::from);
        let enter = if is_return {
            Enter::Return(token.hash())
        } else {
            let name = self.greeting.as_ref().and_then(|greeting| greeting.name.clone());
            Enter::Join { id: id.map(Into::into), name, token: token.hash() }
        };
        self.enter(enter, Some(token), receipt, context);
    }

    pub(super) fn watch(&self, id: Option<String>, receipt: Receipt, context: &mut Context<Self>) {
        self.enter(Enter::Watch(id.map(Into::into)), None, receipt, context);
    }

    fn enter(
        &self,
        enter: Enter,
        token: Option<Token>,
        receipt: Receipt,
        context: &mut Context<Self>,
    ) {
        let wants_legal = self.greeting.as_ref().is_some_and(|greeting| greeting.wants_legal);
        let peer = Peer { link: self.link.clone(), wants_legal, token, receipt };
        let way_in = self.lobby.send(enter).into_actor(self);
        context.wait(way_in.map(|way_in, this, context| match way_in {
            Ok(Ok((entrance, arrival))) => this.follow(entrance, peer, arrival, context),
            Ok(Err(error)) => this.refuse(&error),
            Err(_) => this.link.close(),
        }));
    }

    /// Brings the link to the match's thread, then the client to the match. A client whose link has
    /// died arrives all the same, so that the seat kept for it is freed.
    fn follow(
        &mut self,
        entrance: Entrance,
        peer: Peer,
        arrival: JoinKind,
        context: &mut Context<Self>,
    ) {
        let Entrance { endpoint, worker } = entrance;
        let has_to_move = std::mem::replace(&mut self.worker, worker) != worker;
        let detaching = has_to_move.then(|| self.link.clone().detach());
        let workers = self.house.workers.clone();
        let arriving = async move {
            let attach = async { Some(detaching?.await) }.await;
            let arrive = move || {
                let link = attach.map_or(peer.link, |attach| attach());
                endpoint.admit(Peer { link: link.clone(), ..peer }, arrival);
                link
            };
            workers.get(worker).run(arrive).await
        };
        context.wait(arriving.into_actor(self).map(|link, this, _| {
            if let Some(link) = link {
                this.link = link;
            }
        }));
    }
}

mod requests;

use std::net::IpAddr;
use std::sync::Arc;

use actix::{Actor, ActorContext, Addr, AsyncContext, Context, Handler};
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;

use super::capacity::Permit;
use super::lobby::{Leave, Visit};
use super::workers::WorkerId;
use super::{Lobby, ServerState};
use crate::model::{Name, Presence};
use crate::wire::from_host::{Error, Welcome};
use crate::wire::{
    Code, Connection, Fault, FromLink, Hello, Link, LinkHandle, PROTOCOL, Received, Subscriber,
    ToHost,
};

/// Answers one client in the lobby, from `hello` until its link closes. While the client is in a
/// match, its play goes straight from the link to its `Remote`.
pub struct Session {
    link: LinkHandle<ToHost>,
    /// Where the link runs. It follows the client from match to match.
    worker: WorkerId,
    address: IpAddr,
    lobby: Addr<Lobby>,
    house: Arc<ServerState>,
    greeting: Option<Greeting>,
    _socket: (OwnedSemaphorePermit, Permit),
}

struct Greeting {
    name: Option<Name>,
    wants_legal: bool,
    _share: Permit,
}

impl Session {
    /// Starts a visitor and its link on the lobby's arbiter.
    pub fn receive(
        socket: Connection<ToHost>,
        address: IpAddr,
        slot: (OwnedSemaphorePermit, Permit),
        house: &Arc<ServerState>,
        lobby: &Addr<Lobby>,
    ) {
        let visitor = Self::create(|context| {
            let home = Subscriber::new(context.address().recipient());
            Self {
                link: Link::start_host(socket, home, house.limits),
                worker: WorkerId::LOBBY,
                address,
                lobby: lobby.clone(),
                house: Arc::clone(house),
                greeting: None,
                _socket: slot,
            }
        });
        lobby.do_send(Visit::Begins(visitor.recipient()));
    }

    fn send(&self, message: &impl Serialize) {
        self.link.send(message);
    }

    fn refuse(&self, error: &Error) {
        tracing::debug!(address = %self.address, code = ?error.code, "refused");
        self.send(error);
        if error.code.closes_link() {
            self.link.close();
        }
    }

    fn hear(&mut self, received: Received<ToHost>, context: &mut Context<Self>) {
        let Received { message, is_routed, receipt } = received;
        let bad_message = |why: &str| Code::BadMessage.because(why);
        let error = match message {
            Ok(ToHost::Hello(hello)) if self.greeting.is_none() => match self.greet(hello) {
                Ok(()) => return receipt.accept(),
                Err(error) => error,
            },
            other if self.greeting.is_none() => {
                let problem = other.err().map(|it| format!("; this one is wrong: {}", it.problem));
                let problem = problem.unwrap_or_default();
                Code::BadProtocol
                    .because(format!("the first message is `hello`, with `protocol`: 1{problem}"))
            }
            Err(bad) => bad_message(&bad.problem),
            Ok(ToHost::Hello(_)) => bad_message("`hello` is said only once"),
            Ok(ToHost::Act { .. } | ToHost::Resign | ToHost::Claim) => {
                bad_message("this link is in no match; `join` one first")
            }
            Ok(ToHost::Join { .. } | ToHost::Watch { .. }) if is_routed => {
                bad_message("this link is already in a match; `resign` leaves it")
            }
            Ok(ToHost::Ping | ToHost::Pong) => return,
            Ok(ToHost::List) => return self.list(receipt, context),
            Ok(ToHost::Create(create)) => return self.create_match(*create, receipt, context),
            Ok(ToHost::Join { id, token }) => return self.join(id, token, receipt, context),
            Ok(ToHost::Watch { id }) => return self.watch(id, receipt, context),
        };
        self.refuse(&error);
    }

    fn greet(&mut self, Hello { protocol, name, password, legal }: Hello) -> Result<(), Error> {
        if protocol != Some(PROTOCOL) {
            return Err(Code::BadProtocol.because(format!("this host speaks protocol {PROTOCOL}")));
        }
        match (&self.house.password, password) {
            (Some(_), None) => return Err(Code::BadPassword.because("this host needs a password")),
            (Some(hash), Some(given)) if !hash.accepts(&given) => {
                return Err(Code::BadPassword.because("the password is wrong"));
            }
            _ => {}
        }
        let name = name.filter(|name| !name.trim().is_empty()).map(Name::try_from).transpose();
        self.greeting = Some(Greeting {
            name: name.map_err(|why| Code::BadMessage.because(why))?,
            wants_legal: legal.unwrap_or(true),
            _share: self.house.capacity.links.take(self.address)?,
        });
        let agents = self.house.offer.as_ref().map_or_else(Vec::new, |offer| offer.agent_names());
        self.send(&Welcome { protocol: PROTOCOL, games: self.house.games.clone(), agents });
        Ok(())
    }
}

impl Actor for Session {
    type Context = Context<Self>;
}

impl Handler<FromLink<ToHost>> for Session {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(received) => self.hear(received, context),
            FromLink::Presence(Presence::Gone) => {
                self.lobby.do_send(Visit::Ends(context.address().recipient()));
                context.stop();
            }
            FromLink::Presence(_) => {}
            FromLink::Fault(fault) => self.refuse(&match fault {
                Fault::BadFrame(problem) => Code::BadFrame.because(problem),
                Fault::HelloTimeout => Code::BadProtocol.because("`hello` did not come in time"),
                Fault::RateLimit => {
                    Code::TooFast.because("too many refused messages, lists and pings")
                }
            }),
        }
    }
}

impl Handler<Leave> for Session {
    type Result = ();

    fn handle(&mut self, _: Leave, _: &mut Context<Self>) {
        self.link.close();
    }
}

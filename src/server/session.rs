use std::sync::Arc;

use actix::{Actor, ActorContext, ActorFutureExt, AsyncContext, Context, Handler, WrapFuture};
use serde::Serialize;

use super::address::MatchAddress;
use super::factory::NewMatch;
use super::lobby::{Describe, FindMatch, List, OfferRematch, SessionEvent, Wanted};
use super::messages::{Admission, ToSession};
use super::quota::Permit;
use super::services::Services;
use super::state::ServerState;
use super::workers::WorkerId;
use super::{ServerEvent, SocketPermit};
use crate::engine::MatchTemplate;
use crate::journal::{MatchId, Token};
use crate::model::{Name, Presence, Seat};
use crate::players::{Peer, Pool};
use crate::wire::from_host::{Created, Error, Matches, RematchCancelled, RematchOffered, Welcome};
use crate::wire::{
    Code, Connection, Create, Fault, FromLink, Hello, Link, LinkHandle, PROTOCOL, Receipt,
    Received, Subscriber, ToHost, Wants,
};

/// Answers one client in the lobby, from `hello` until its link closes. While the client is in a
/// match, its actions go straight from the link to its `Remote`. It handles one request at a time.
pub struct Session {
    link: LinkHandle<ToHost>,
    /// Where the link runs. It follows the client from match to match.
    worker: WorkerId,
    socket: SocketPermit,
    server: Arc<ServerState>,
    client: Option<Client>,
    /// Whether it has offered a rematch, and entered no other match since.
    wants_rematch: bool,
}

struct Client {
    name: Option<Name>,
    wants: Wants,
    _permit: Permit,
}

impl Session {
    /// Starts a session and its link on the lobby's thread.
    pub fn start(connection: Connection<ToHost>, socket: SocketPermit, server: &Arc<ServerState>) {
        let session = Self::create(|context| {
            let owner = Subscriber::new(context.address().recipient());
            Self {
                link: Link::start_host(connection, owner, &server.link_limits),
                worker: WorkerId::LOBBY,
                socket,
                server: Arc::clone(server),
                client: None,
                wants_rematch: false,
            }
        });
        server.services.lobby.do_send(SessionEvent::Opened(session.recipient()));
    }

    fn services(&self) -> &Services {
        &self.server.services
    }

    fn wants(&self) -> Wants {
        self.client.as_ref().map(|client| client.wants).unwrap_or_default()
    }

    fn send(&self, message: &impl Serialize) {
        self.link.send(message);
    }

    fn refuse(&self, error: &Error) {
        tracing::debug!(address = %self.socket.address, code = ?error.code, "refused");
        self.services().metrics.add_refusal(error.code);
        self.send(error);
        if error.code.closes_link() {
            self.link.close();
        }
    }

    fn on_message(&mut self, received: Received<ToHost>, context: &mut Context<Self>) {
        let Received { message, is_routed, receipt } = received;
        let bad_message = |why: &str| Code::BadMessage.because(why);
        let error = match message {
            Ok(ToHost::Hello(hello)) if self.client.is_none() => {
                return self.on_hello(hello, receipt, context);
            }
            other if self.client.is_none() => {
                let problem = other.err().map(|it| format!("; this one is wrong: {}", it.problem));
                let problem = problem.unwrap_or_default();
                Code::BadProtocol
                    .because(format!("the first message is `hello`, with `protocol`: 1{problem}"))
            }
            Err(bad) => bad_message(&bad.problem),
            Ok(ToHost::Hello(_)) => bad_message("`hello` is sent only once"),
            Ok(
                ToHost::Act { .. }
                | ToHost::Resign
                | ToHost::Claim
                | ToHost::Pause
                | ToHost::Resume
                | ToHost::Hint,
            ) => bad_message("you are not in a match; `join` one first"),
            Ok(ToHost::Join { .. } | ToHost::Watch { .. }) if is_routed => {
                bad_message("you are already in a match; `resign` leaves it")
            }
            Ok(ToHost::Ping | ToHost::Pong) => return,
            Ok(ToHost::Rematch) => return self.offer_rematch(receipt, context),
            Ok(ToHost::List) => return self.list(receipt, context),
            Ok(ToHost::Find { id }) => return self.find(id.into(), receipt, context),
            Ok(ToHost::Create(create)) => return self.create_match(*create, receipt, context),
            Ok(ToHost::Join { id, token, seat }) => {
                return self.join(id, token, seat, receipt, context);
            }
            Ok(ToHost::Watch { id }) => return self.watch(id, receipt, context),
        };
        self.refuse(&error);
    }

    fn on_hello(&mut self, hello: Hello, receipt: Receipt, context: &mut Context<Self>) {
        if hello.protocol != Some(PROTOCOL) {
            return self.refuse(
                &Code::BadProtocol.because(format!("this host speaks protocol {PROTOCOL}")),
            );
        }
        let (server, address) = (Arc::clone(&self.server), self.socket.address);
        let given = hello.password.clone();
        let checked = async move { server.check_password(address, given).await };
        context.spawn(checked.into_actor(self).map(|checked, this, _| {
            match checked.and_then(|()| this.welcome(hello)) {
                Ok(()) => receipt.accept(),
                Err(error) => this.refuse(&error),
            }
        }));
    }

    fn welcome(&mut self, hello: Hello) -> Result<(), Error> {
        let wants = hello.wants();
        let name =
            hello.name.filter(|name| !name.trim().is_empty()).map(Name::try_from).transpose();
        self.client = Some(Client {
            name: name.map_err(|why| Code::BadMessage.because(why))?,
            wants,
            _permit: self.services().capacity.links.take(self.socket.address)?,
        });
        if wants.display {
            (self.services().on_event)(ServerEvent::DisplayConnected);
        }
        let agents = self
            .server
            .factory
            .as_ref()
            .map_or_else(Vec::new, |factory| factory.served.agent_names());
        self.send(&Welcome { protocol: PROTOCOL, games: self.server.games.clone(), agents });
        Ok(())
    }

    fn background(&self) -> Pool {
        self.services().background.for_client(Some(self.socket.address), None)
    }

    fn list(&self, receipt: Receipt, context: &mut Context<Self>) {
        let (listed, pool, link) =
            (self.services().lobby.send(List), self.background(), self.link.clone());
        let answer = async move {
            let public = listed.await.unwrap_or_default();
            pool.compute(move || link.send(&Matches { matches: public.fitting_a_frame() })).await;
            drop(receipt);
        };
        context.wait(answer.into_actor(self));
    }

    fn find(&self, id: MatchId, receipt: Receipt, context: &mut Context<Self>) {
        context.wait(self.services().lobby.send(Describe(id)).into_actor(self).map(
            |found, this, _| {
                match found {
                    Ok(Ok(found)) => this.send(&found),
                    Ok(Err(error)) => this.refuse(&error),
                    Err(_) => this.link.close(),
                }
                drop(receipt);
            },
        ));
    }

    fn create_match(&self, create: Create, receipt: Receipt, context: &mut Context<Self>) {
        let Some(factory) = &self.server.factory else {
            return self.refuse(&Code::Busy.because("this host plays one match; `join` it"));
        };
        let created =
            Arc::clone(factory).create(NewMatch::Create(create, self.wants()), self.socket.address);
        context.wait(created.into_actor(self).map(|created, this, _| match created {
            Ok(id) => {
                this.send(&Created { id: id.to_string() });
                receipt.accept();
            }
            Err(error) => this.refuse(&error),
        }));
    }

    fn join(
        &self,
        id: Option<String>,
        token: Option<String>,
        seat: Option<Seat>,
        receipt: Receipt,
        context: &mut Context<Self>,
    ) {
        let is_rejoin = token.is_some();
        let token = token.map_or_else(Token::draw, Token::from);
        let wanted = if is_rejoin {
            Wanted::Rejoin(token.hash())
        } else {
            let name = self.client.as_ref().and_then(|client| client.name.clone());
            Wanted::Join { id: id.map(Into::into), seat, name, token: token.hash() }
        };
        self.enter(wanted, Some(token), receipt, context);
    }

    fn watch(&self, id: Option<String>, receipt: Receipt, context: &mut Context<Self>) {
        self.enter(Wanted::Watch(id.map(Into::into)), None, receipt, context);
    }

    fn enter(
        &self,
        wanted: Wanted,
        token: Option<Token>,
        receipt: Receipt,
        context: &mut Context<Self>,
    ) {
        let find = FindMatch(context.address().recipient(), wanted);
        let found = self.services().lobby.send(find).into_actor(self);
        context.wait(found.map(|found, this, context| match found {
            Ok(Ok(admission)) => this.move_to_match(admission, token, Some(receipt), context),
            Ok(Err(error)) => this.refuse(&error),
            Err(_) => this.link.close(),
        }));
    }

    /// An offer counts against the rate limit, since it may be repeated.
    fn offer_rematch(&self, receipt: Receipt, context: &mut Context<Self>) {
        let offer = OfferRematch { id: None, from: context.address().recipient() };
        context.wait(self.services().lobby.send(offer).into_actor(self).map(|offered, this, _| {
            match offered {
                Ok(Ok(())) => this.wants_rematch = true,
                Ok(Err(error)) => this.refuse(&error),
                Err(_) => this.link.close(),
            }
            drop(receipt);
        }));
    }

    fn create_rematch(&self, id: MatchId, template: MatchTemplate) {
        let Some(factory) = self.server.factory.clone() else { return };
        let lobby = self.services().lobby.clone();
        let created = factory.create(NewMatch::Rematch(id.clone(), template), self.socket.address);
        actix::spawn(async move {
            if let Err(error) = created.await {
                lobby.do_send(SessionEvent::RematchFailed(id, error));
            }
        });
    }

    /// Moves the link to the match's thread, and joins the match there. A client whose link has
    /// closed joins all the same, so that the seat kept for it is freed.
    fn move_to_match(
        &mut self,
        admission: Admission,
        token: Option<Token>,
        receipt: Option<Receipt>,
        context: &mut Context<Self>,
    ) {
        let Admission { address, kind, offers } = admission;
        let MatchAddress { endpoint, worker, attendance } = address;
        let wants = self.wants();
        let pool = self.server.pool_for(self.socket.address);
        let peer = Peer {
            link: self.link.clone(),
            wants,
            token,
            receipt,
            offers,
            attendee: attendance.enter(),
            pool,
            background: self.background(),
            metrics: self.services().metrics.clone(),
        };
        self.wants_rematch = false;
        let has_to_move = std::mem::replace(&mut self.worker, worker) != worker;
        let detaching = has_to_move.then(|| self.link.clone().detach());
        let workers = self.services().workers.clone();
        let joining = async move {
            let attach = async { Some(detaching?.await) }.await;
            let join = move || {
                let link = attach.map_or(peer.link, |attach| attach());
                endpoint.join(Peer { link: link.clone(), ..peer }, kind);
                link
            };
            workers.get(worker).run(join).await
        };
        context.wait(joining.into_actor(self).map(|link, this, _| {
            if let Some(link) = link {
                this.link = link;
            }
        }));
    }
}

impl Actor for Session {
    type Context = Context<Self>;
}

impl Handler<FromLink<ToHost>> for Session {
    type Result = ();

    fn handle(&mut self, message: FromLink<ToHost>, context: &mut Context<Self>) {
        match message {
            FromLink::Received(received) => self.on_message(received, context),
            FromLink::Presence(Presence::Gone) => {
                self.services().lobby.do_send(SessionEvent::Closed(context.address().recipient()));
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

impl Handler<ToSession> for Session {
    type Result = ();

    fn handle(&mut self, message: ToSession, context: &mut Context<Self>) {
        match message {
            ToSession::Close => self.link.close(),
            ToSession::RematchOffered(seat) => self.send(&RematchOffered { seat }),
            ToSession::CreateRematch(id, template) => self.create_rematch(id, template),
            ToSession::RematchCancelled(why) if self.wants_rematch => {
                self.wants_rematch = false;
                self.refuse(&why);
            }
            ToSession::RematchCancelled(why) => {
                self.send(&RematchCancelled { message: why.message })
            }
            ToSession::JoinRematch(admission, token) if self.wants_rematch => {
                self.move_to_match(admission, Some(token), None, context);
            }
            ToSession::JoinRematch(..) => {}
        }
    }
}

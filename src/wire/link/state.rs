use std::pin::Pin;
use std::task::{self, Poll, Waker, ready};
use std::time::Duration;

use tokio::time::Instant;

use super::backlog::Backlog;
use super::channel::{Channel, Receiver, Unread, Verdict};
use super::heartbeat::{Beat, Heartbeat, STALL};
use super::rate_limiter::RateLimiter;
use super::{Fault, FromLink, LinkLimits, Receipt, Received, Subscriber, ToLink};
use crate::alarm::Alarm;
use crate::model::Presence;
use crate::wire::format::Format;
use crate::wire::from_host::Signal;
use crate::wire::transport::Detached;
use crate::wire::{BadMessage, Connection, Inbound, Kind, ReadError};

/// How long a closing link waits for its peer to read the last frame.
const LINGER: Duration = Duration::from_secs(1);
const NEVER: Duration = Duration::from_secs(30 * 365 * 24 * 60 * 60);

/// A link's state, apart from its actor, so that it can move to another thread.
pub struct LinkState<M: Inbound> {
    connection: Connection<M>,
    router: Router<M>,
    phase: Phase,
    heartbeat: Heartbeat,
    /// Only a host limits its peer.
    rate_limiter: Option<RateLimiter>,
    backlog: Backlog,
    /// It is reset only when it fires or the phase changes, never for a message.
    timer: Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Until the first accepted message. It is extended once if this process was stopped.
    Handshake {
        is_extended: bool,
    },
    Open,
    /// Until the owner has sent its last message.
    Faulted,
    Closing,
}

/// Hands messages to the right subscriber, one at a time.
struct Router<M: Inbound> {
    owner: Subscriber<M>,
    player: Option<Subscriber<M>>,
    receiver: Receiver,
    /// Whether the [`Receipt`] of the last message is still out.
    is_in_flight: bool,
}

impl<M: Inbound> Router<M> {
    fn deliver(&mut self, message: Result<M, BadMessage>, kind: Kind) {
        let subscriber = self.player.as_ref().filter(|_| kind == Kind::Play).unwrap_or(&self.owner);
        subscriber.send(FromLink::Received(Received {
            message,
            is_routed: self.player.is_some(),
            receipt: Receipt::new(self.receiver.channel()),
        }));
        self.is_in_flight = true;
    }

    fn send_presence(&self, state: Presence) {
        self.player.as_ref().unwrap_or(&self.owner).send(FromLink::Presence(state));
    }
}

impl<M: Inbound> LinkState<M> {
    pub fn host(connection: Connection<M>, owner: Subscriber<M>, limits: &LinkLimits) -> Self {
        let now = Instant::now();
        let mut state = Self::client(connection, owner, limits);
        state.set_phase(Phase::Handshake { is_extended: false }, now + limits.hello_timeout);
        Self { rate_limiter: Some(RateLimiter::new(now)), ..state }
    }

    /// A child is never pinged or rate-limited: its clock is its limit.
    pub fn parent(
        connection: Connection<M>,
        owner: Subscriber<M>,
        hello_timeout: Duration,
    ) -> Self {
        let limits = LinkLimits {
            hello_timeout,
            ping_interval: NEVER,
            idle_timeout: NEVER,
            ..LinkLimits::default()
        };
        Self { rate_limiter: None, ..Self::host(connection, owner, &limits) }
    }

    pub fn client(connection: Connection<M>, owner: Subscriber<M>, limits: &LinkLimits) -> Self {
        let heartbeat = Heartbeat::new(limits.ping_interval, limits.idle_timeout, Instant::now());
        Self {
            connection,
            router: Router {
                owner,
                player: None,
                receiver: Receiver::default(),
                is_in_flight: false,
            },
            phase: Phase::Open,
            timer: Alarm::new(heartbeat.deadline()),
            heartbeat,
            rate_limiter: None,
            backlog: limits.backlog.open(),
        }
    }

    pub fn format(&self) -> Format {
        self.connection.format
    }

    pub fn channel(&self) -> Channel {
        self.router.receiver.channel()
    }

    pub fn into_connection(mut self) -> Connection<M> {
        self.take_unread(None);
        self.connection
    }

    pub fn detach(self) -> Detached<Self> {
        let Self { connection, router, phase, heartbeat, rate_limiter, backlog, timer } = self;
        let (attach, deadline) = (connection.detach(), timer.deadline());
        Box::new(move || {
            let (connection, timer) = (attach()?, Alarm::new(deadline));
            Ok(Self { connection, router, phase, heartbeat, rate_limiter, backlog, timer })
        })
    }

    pub(super) fn handle(&mut self, message: ToLink<M>) {
        if self.phase == Phase::Closing {
            return;
        }
        match message {
            ToLink::Route(player) => self.router.player = player,
            ToLink::Close => {
                self.take_unread(None);
                self.close();
            }
        }
    }

    /// Queues the frames that were sent, and counts the verdict on the last message.
    fn take_unread(&mut self, waker: Option<&Waker>) {
        let Unread { frames, verdict } = self.router.receiver.take(waker);
        if self.phase == Phase::Closing {
            return;
        }
        for frame in frames {
            self.connection.transport.queue(frame);
        }
        self.router.is_in_flight &= verdict.is_none();
        match verdict.filter(|_| self.phase != Phase::Faulted) {
            Some(Verdict::Accepted) => self.on_accepted(),
            Some(Verdict::Refused) => self.charge(1),
            // The third takes back what accepting the earlier message refunded.
            Some(Verdict::Undone) => self.charge(3),
            None => {}
        }
    }

    /// Does all that can be done now. It is ready when the link has closed.
    pub fn poll(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        self.take_unread(Some(task.waker()));
        while matches!(self.phase, Phase::Handshake { .. } | Phase::Open)
            && !self.router.is_in_flight
        {
            if self.poll_peer(task).is_pending() {
                break;
            }
        }
        while Pin::new(&mut self.timer).poll(task).is_ready() {
            match self.phase {
                Phase::Handshake { is_extended: false }
                    if self.timer.deadline().elapsed() > STALL =>
                {
                    self.set_phase(Phase::Handshake { is_extended: true }, Instant::now() + LINGER);
                }
                Phase::Handshake { .. } => self.fault(Fault::HelloTimeout),
                Phase::Open => self.check_heartbeat(),
                Phase::Faulted => self.close(),
                Phase::Closing => return Poll::Ready(()),
            }
        }
        let transport = &mut self.connection.transport;
        if self.phase == Phase::Closing {
            return transport.poll_close(task).map(drop);
        }
        if let Poll::Ready(Err(_)) = transport.poll_flush(task) {
            return Poll::Ready(());
        }
        if !self.backlog.set(transport.backlog()) {
            tracing::warn!("dropped a peer that does not read");
            return Poll::Ready(());
        }
        Poll::Pending
    }

    /// Reads the next message.
    fn poll_peer(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        match ready!(self.connection.poll_receive(task)) {
            None => self.close(),
            Some(Err(ReadError::Frame(problem))) => {
                self.fault(Fault::BadFrame(format!("{}; {problem}", self.connection.frame_rule)));
            }
            Some(Err(ReadError::Control)) => self.charge(1),
            Some(Err(ReadError::Message(bad))) => self.on_message(Err(bad)),
            Some(Ok(message)) => self.on_message(Ok(message)),
        }
        Poll::Ready(())
    }

    fn on_message(&mut self, message: Result<M, BadMessage>) {
        if self.heartbeat.on_frame(Instant::now()) {
            self.router.send_presence(Presence::Connected);
        }
        let kind = message.as_ref().map_or(Kind::Other, M::kind);
        if kind == Kind::Ping && self.phase == Phase::Open {
            self.connection.queue(&Signal::Pong);
            self.charge(1);
        } else {
            self.router.deliver(message, kind);
        }
    }

    fn on_accepted(&mut self) {
        if let Some(rate_limiter) = &mut self.rate_limiter {
            rate_limiter.refund();
        }
        if matches!(self.phase, Phase::Handshake { .. }) {
            self.set_phase(Phase::Open, self.heartbeat.deadline());
        }
    }

    fn charge(&mut self, messages: u32) {
        if let Some(rate_limiter) = &mut self.rate_limiter
            && !(0..messages).all(|_| rate_limiter.charge(Instant::now()))
        {
            self.fault(Fault::RateLimit);
        }
    }

    fn check_heartbeat(&mut self) {
        match self.heartbeat.check(Instant::now()) {
            Some(Beat::Dead) => return self.close(),
            Some(beat) => {
                self.connection.queue(&Signal::Ping);
                if beat == Beat::Silent {
                    self.router.send_presence(Presence::Silent);
                }
            }
            None => {}
        }
        self.set_phase(Phase::Open, self.heartbeat.deadline());
    }

    fn set_phase(&mut self, phase: Phase, deadline: Instant) {
        self.phase = phase;
        self.timer.reset(deadline);
    }

    fn fault(&mut self, fault: Fault) {
        self.router.owner.send(FromLink::Fault(fault));
        self.set_phase(Phase::Faulted, Instant::now() + LINGER);
    }

    fn close(&mut self) {
        self.router.player = None;
        self.set_phase(Phase::Closing, Instant::now() + LINGER);
    }
}

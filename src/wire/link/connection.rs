use std::pin::Pin;
use std::task::{self, Poll, ready};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, Sleep, sleep_until};

use super::{Fault, FromLink, LinkLimits, Listener, Receipt, Received, ToLink};
use crate::model::Presence;
use crate::wire::frame::Malformed;
use crate::wire::from_host::Signal;
use crate::wire::heartbeat::{Beat, Heartbeat};
use crate::wire::rate_limiter::RateLimiter;
use crate::wire::{BadMessage, Inbound, Kind, Transport};

/// How long a closing link waits for its peer to read the last frame.
const LINGER: Duration = Duration::from_secs(1);
const NEVER: Duration = Duration::from_secs(30 * 365 * 24 * 60 * 60);

/// All that a link has and does, apart from being an actor, so that it can change threads.
pub struct Connection<M: Inbound> {
    transport: Transport<M>,
    home: Listener<M>,
    route: Option<Listener<M>>,
    phase: Phase,
    /// The other end of the [`Receipt`] for the message that is being handled.
    handling: Option<oneshot::Receiver<()>>,
    heartbeat: Heartbeat,
    /// Only a host limits its peer.
    rate_limiter: Option<RateLimiter>,
    most_backlog: usize,
    /// It is moved only when it fires or the phase changes, never for a message.
    timer: Pin<Box<Sleep>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Until the first useful message.
    Greeting,
    Open,
    /// Until the home listener has said its last.
    Faulted,
    Closing,
}

impl<M: Inbound> Connection<M> {
    /// The host's end, whose peer has yet to say `hello`.
    pub fn accepted(transport: Transport<M>, home: Listener<M>, limits: LinkLimits) -> Self {
        let now = Instant::now();
        let mut connection = Self::dialled(transport, home, limits);
        connection.enter(Phase::Greeting, now + limits.greeting);
        Self { rate_limiter: Some(RateLimiter::new(now)), ..connection }
    }

    /// The end that has started a child process. It is never pinged, and its clock is its limit.
    pub fn to_child(transport: Transport<M>, home: Listener<M>, greeting: Duration) -> Self {
        let limits = LinkLimits { greeting, ping: NEVER, silence: NEVER, ..LinkLimits::default() };
        Self { rate_limiter: None, ..Self::accepted(transport, home, limits) }
    }

    /// The client's end, after the greetings.
    pub fn dialled(transport: Transport<M>, home: Listener<M>, limits: LinkLimits) -> Self {
        let heartbeat = Heartbeat::new(limits.ping, limits.silence, Instant::now());
        Self {
            transport,
            home,
            route: None,
            phase: Phase::Open,
            handling: None,
            timer: Box::pin(sleep_until(heartbeat.deadline())),
            heartbeat,
            rate_limiter: None,
            most_backlog: limits.backlog,
        }
    }

    /// Leaves this thread's runtime. The result joins the one that calls it.
    pub fn detach(self) -> impl FnOnce() -> Option<Self> + Send {
        let Self {
            transport,
            home,
            route,
            phase,
            handling,
            heartbeat,
            rate_limiter,
            most_backlog,
            timer,
        } = self;
        let (attach, deadline) = (transport.detach(), timer.deadline());
        move || {
            let (transport, timer) = (attach().ok()?, Box::pin(sleep_until(deadline)));
            Some(Self {
                transport,
                home,
                route,
                phase,
                handling,
                heartbeat,
                rate_limiter,
                most_backlog,
                timer,
            })
        }
    }

    pub fn obey(&mut self, message: ToLink<M>) {
        match message {
            _ if self.phase == Phase::Closing => {}
            ToLink::Send(frame) => self.transport.queue(frame),
            ToLink::Route(listener) => self.route = Some(listener),
            ToLink::Unroute => self.route = None,
            ToLink::Close => self.close(),
        }
    }

    fn enter(&mut self, phase: Phase, deadline: Instant) {
        self.phase = phase;
        self.timer.as_mut().reset(deadline);
    }

    fn close(&mut self) {
        if self.phase != Phase::Closing {
            self.route = None;
            self.enter(Phase::Closing, Instant::now() + LINGER);
        }
    }

    fn fault(&mut self, fault: Fault) {
        self.home.tell(FromLink::Fault(fault));
        self.enter(Phase::Faulted, Instant::now() + LINGER);
    }

    /// Does all that can be done now. It is ready when the link is finished.
    pub fn poll(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        while matches!(self.phase, Phase::Greeting | Phase::Open) && self.poll_peer(task).is_ready()
        {
        }
        while self.timer.as_mut().poll(task).is_ready() {
            match self.phase {
                Phase::Greeting => self.fault(Fault::NoGreeting),
                Phase::Open => self.beat(),
                Phase::Faulted => self.close(),
                Phase::Closing => return Poll::Ready(()),
            }
        }
        if self.phase == Phase::Closing {
            return self.transport.poll_close(task).map(drop);
        }
        match self.transport.poll_flush(task) {
            Poll::Ready(Err(_)) => Poll::Ready(()),
            _ if self.transport.backlog() > self.most_backlog => {
                tracing::warn!("dropped a peer that does not read");
                Poll::Ready(())
            }
            _ => Poll::Pending,
        }
    }

    /// Takes one step: settles the last message, or reads the next.
    fn poll_peer(&mut self, task: &mut task::Context<'_>) -> Poll<()> {
        if let Some(handling) = &mut self.handling {
            let was_useful = ready!(Pin::new(handling).poll(task)).is_ok();
            self.handling = None;
            if was_useful {
                self.credit()
            } else {
                self.charge()
            }
            return Poll::Ready(());
        }
        match ready!(self.transport.poll_read(task)) {
            None => self.close(),
            Some(Err(Malformed::Frame(problem))) => self.fault(Fault::BadFrame(problem)),
            Some(Err(Malformed::Message(problem))) => self.receive(Err(problem)),
            Some(Ok(message)) => self.receive(Ok(message)),
        }
        Poll::Ready(())
    }

    fn receive(&mut self, message: Result<M, BadMessage>) {
        if self.heartbeat.hear(Instant::now()) {
            self.tell_presence(Presence::Connected);
        }
        let kind = message.as_ref().map_or(Kind::Other, M::kind);
        let listener = match (kind, &self.route) {
            (Kind::Ping, _) if self.phase == Phase::Open => {
                self.transport.queue(self.transport.format().frame(&Signal::Pong));
                return self.charge();
            }
            (Kind::Play, Some(route)) => route,
            _ => &self.home,
        };
        let (receipt, handling) = oneshot::channel();
        let is_routed = self.route.is_some();
        listener.tell(FromLink::Received(Received {
            message,
            is_routed,
            receipt: Receipt(receipt),
        }));
        self.handling = Some(handling);
    }

    fn credit(&mut self) {
        self.rate_limiter.iter_mut().for_each(RateLimiter::earn);
        if self.phase == Phase::Greeting {
            self.enter(Phase::Open, self.heartbeat.deadline());
        }
    }

    fn charge(&mut self) {
        if self
            .rate_limiter
            .as_mut()
            .is_some_and(|rate_limiter| !rate_limiter.spend(Instant::now()))
        {
            self.fault(Fault::Flood);
        }
    }

    fn beat(&mut self) {
        match self.heartbeat.check(Instant::now()) {
            Some(Beat::Dead) => return self.close(),
            Some(beat) => {
                self.transport.queue(self.transport.format().frame(&Signal::Ping));
                if beat == Beat::Silent {
                    self.tell_presence(Presence::Silent);
                }
            }
            None => {}
        }
        self.enter(Phase::Open, self.heartbeat.deadline());
    }

    fn tell_presence(&self, state: Presence) {
        self.route.as_ref().unwrap_or(&self.home).tell(FromLink::Presence(state));
    }
}

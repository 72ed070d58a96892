//! The actor that runs one match: it picks the next command, has the board apply it, runs the win
//! check, writes the journal, waits for any sync, and only then publishes.

mod clock;
mod pacer;
mod participants;
mod pending_output;
mod prompt;
mod recorder;
mod referee;
mod reporter;
mod seat_log;
mod seat_state;
mod watchdog;

use std::pin::Pin;
use std::task::{self, Poll, Waker};

use actix::{
    Actor, ActorContext, ActorFuture, ActorFutureExt, AsyncContext, Context, Handler, Recipient,
    WrapFuture,
};
use pacer::Pacer;
use participants::Participants;
use recorder::Recorder;
use referee::Referee;
use reporter::Reporter;
use seat_log::SeatLog;
use seat_state::Participant;
use tokio::time::Instant;
use tracing::Span;
use watchdog::Watchdog;

use super::board::Applied;
use super::board_actor::{Apply, BoardHandle, Reply};
use super::{
    ApplyError, Command, Control, CoordinatorHandle, End, FromPlayer, JoinKind, JoinMatch,
    LeaveReason, MatchEvent, MatchHandle, MatchPolicy, MatchState, Owner, Panic, Rejection,
    Request, SeatPlan, Seated, SessionId, Timer, ToPlayer,
};
use crate::erased::AnyOptions;
use crate::journal::{AgentOutput, ForfeitRecord, Journal, JournalError, MatchId, Record};
use crate::model::{Forfeit, Outcome, Presence, Seat, Seats, Viewer};

/// After this many commands in a row, the other actors of the thread get a turn.
const COMMANDS_PER_TURN: usize = 32;

/// All that a match starts from.
pub struct MatchSetup {
    pub id: MatchId,
    pub state: MatchState,
    pub seats: Vec<SeatPlan>,
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    pub owner: Option<Owner>,
}

/// It has one command in flight, at its board or at the disk, and everything else waits in its
/// mailbox meanwhile.
pub struct Coordinator {
    id: MatchId,
    options: AnyOptions,
    is_real_time: bool,
    phase: Phase,
    board: BoardHandle,
    is_waiting: bool,
    referee: Referee,
    pacer: Pacer,
    watchdog: Watchdog,
    recorder: Recorder,
    seat_log: SeatLog,
    timer: Timer,
    reporter: Reporter,
    /// Sent again to whoever returns after the end.
    deciding_forfeit: Option<(Seat, Forfeit)>,
    owner: Option<Owner>,
    span: Span,
}

enum Phase {
    Filling { expires: Option<Instant> },
    Playing,
    Ended(End),
}

/// A step that is written, and that nobody has heard of yet.
struct Unpublished {
    applied: Applied,
    forfeit: Option<(Seat, Forfeit)>,
    /// Present if it decides the match.
    outcome: Option<Outcome>,
}

impl Coordinator {
    /// Starts the coordinator and its board on this thread. Play begins once every seat is filled.
    pub fn launch(setup: MatchSetup) -> (MatchHandle, Recipient<JoinMatch>) {
        let MatchSetup { id, state, seats, policy, journal, owner } = setup;
        let MatchState { spec, options, counters, board } = state;
        let participants = Participants::new(seats, policy.absence);
        let expires = policy.fill_timeout.map(|time| Instant::now() + time);
        let (reporter, report) = Reporter::new();
        let coordinator = Self {
            span: tracing::info_span!(parent: None, "match", %id, game = spec.name),
            id,
            options,
            is_real_time: spec.is_real_time(),
            phase: Phase::Filling { expires },
            board: BoardHandle::start(board, owner.as_ref().map(|it| it.offload.clone())),
            is_waiting: false,
            referee: Referee::new(participants, counters, spec.is_real_time(), &policy),
            pacer: Pacer::new(spec.tick, &policy),
            watchdog: Watchdog::default(),
            recorder: Recorder::new(journal),
            seat_log: SeatLog::default(),
            timer: Timer::default(),
            reporter,
            deciding_forfeit: None,
            owner,
        }
        .start();
        (MatchHandle::new(coordinator.clone().recipient(), report), coordinator.recipient())
    }

    /// Sends the board commands while there are any, and then waits for the next deadline.
    fn advance(&mut self, context: &mut Context<Self>) {
        for _ in 0..COMMANDS_PER_TURN {
            if self.is_waiting {
                return;
            }
            let is_lockstep = self.pacer.is_lockstep();
            self.referee.participants.set_timed(is_lockstep && !self.pacer.is_paused);
            let Some(command) = self.next_command(is_lockstep) else {
                return self.set_timer(context);
            };
            self.board.send(Apply { viewers: self.referee.viewers_of(&command), command });
            match self.board.poll_reply(&mut task::Context::from_waker(Waker::noop())) {
                Poll::Ready(reply) => self.on_board_reply(reply, context),
                Poll::Pending => self.wait_for(SlowReply, context, Self::on_board_reply),
            }
        }
        if !self.is_waiting {
            self.wait_for(tokio::task::yield_now().into_actor(self), context, |_, (), _| {});
        }
    }

    /// Handles no message and no timer until `then` has been given the result of `future`.
    fn wait_for<T>(
        &mut self,
        future: impl ActorFuture<Self, Output = T> + 'static,
        context: &mut Context<Self>,
        then: impl FnOnce(&mut Self, T, &mut Context<Self>) + 'static,
    ) {
        self.is_waiting = true;
        context.wait(future.map(|result, this, context| {
            this.is_waiting = false;
            then(this, result, context);
            this.advance(context);
        }));
    }

    fn next_command(&mut self, is_lockstep: bool) -> Option<Command> {
        match self.phase {
            Phase::Filling { .. } if self.referee.participants.is_full() => {
                let actions = self.referee.counters.actions();
                tracing::info!(parent: &self.span, actions, "started");
                self.phase = Phase::Playing;
                Some(Command::Start)
            }
            // A forfeit that comes before the start waits for it.
            Phase::Filling { .. } => None,
            Phase::Playing => {
                let queued = self.referee.next_queued(false);
                if queued.is_some() || !self.pacer.is_ready() {
                    queued
                } else if self.is_real_time {
                    self.referee.next_input_or_tick(is_lockstep)
                } else {
                    self.referee.next_action()
                }
            }
            // The board of a failed game must not be used again.
            Phase::Ended(End::Failed(_)) => {
                self.remove_all();
                self.referee.next_queued(true)
            }
            Phase::Ended(_) => self.referee.next_queued(true),
        }
    }

    fn on_board_reply(&mut self, (command, result): Reply, context: &mut Context<Self>) {
        match (result, command) {
            (Ok(applied), Command::Resync(session)) => {
                self.referee.publish(applied, self.deciding_forfeit, Some(session));
                self.remove_all();
            }
            (Ok(applied), command) => match self.record(command, applied) {
                Ok(Some(step)) => self.after_sync(context, |this, synced, _| match synced {
                    Ok(()) => this.publish(step),
                    failed => this.suspend_on_error(failed),
                }),
                Ok(None) => {}
                Err(error) => self.suspend_on_error(Err(error)),
            },
            (Err(ApplyError::Panic(panic)), _) => self.fail(&panic, context),
            (Err(ApplyError::Illegal(why)), Command::Act(seat, action)) => {
                self.referee.on_illegal(seat, &action, &why);
            }
            (Err(ApplyError::Outdated(why)), Command::Act(seat, _)) => {
                self.referee.on_outdated(seat, &why);
            }
            (Err(_), _) => unreachable!("the board rejects only actions"),
        }
    }

    /// Calls `then` once the journal is as durable as it must be, which is usually at once.
    fn after_sync(
        &mut self,
        context: &mut Context<Self>,
        then: impl FnOnce(&mut Self, Result<(), JournalError>, &mut Context<Self>) + 'static,
    ) {
        let Some(sync) = self.recorder.start_sync() else { return then(self, Ok(()), context) };
        self.wait_for(sync.into_actor(self), context, |this, synced, context| {
            let synced = this.recorder.on_synced(synced);
            then(this, synced, context);
        });
    }

    /// Runs the win check, and writes the step. None if nobody is told of it.
    fn record(
        &mut self,
        command: Command,
        applied: Applied,
    ) -> Result<Option<Unpublished>, JournalError> {
        let out = self.referee.on_applied(&command, applied.eliminated);
        for seat in out.iter().filter(|_| applied.standings.is_none()) {
            self.notify_owner(|id| MatchEvent::SeatOut(id, seat));
        }
        let (forfeit, is_watched) = (command.forfeit(), self.referee.participants.is_watched());
        // At the start, a crash may have come between the deciding action and the `over` line.
        let checks_win = applied.step.ends_turn
            || applied.to_act.is_empty()
            || matches!(command, Command::Start);
        let record = match command {
            Command::Resync(_) => return Ok(None),
            Command::Start => {
                let unwritten = self.seat_log.take_unwritten().iter();
                let seats = unwritten.map(|seat| self.referee.participants[seat].record.clone());
                self.recorder.write(seats.map(|record| Record::Seat(Box::new(record))))?;
                self.pacer.schedule_tick(is_watched);
                None
            }
            Command::Tick => {
                for seat in self.referee.participants.seats() {
                    if let Some(details) = self.referee.take_repeat_details(seat) {
                        self.recorder.add_output(details)?;
                    }
                }
                self.recorder.add_tick(applied.step.has_events)?;
                self.pacer.schedule_tick(is_watched);
                None
            }
            Command::Act(seat, action) => {
                tracing::trace!(parent: &self.span, %seat, "acted");
                if let Some(owner) = &self.owner {
                    owner.action_counter.increment();
                }
                let details = self.referee.take_details(seat, self.recorder.has_journal());
                let record = details.and_then(|it| self.recorder.record_of(Some(action), it));
                if self.is_real_time {
                    return self.recorder.write(record).map(|()| None);
                }
                self.pacer.on_action();
                record
            }
            Command::Forfeit(record) => {
                tracing::info!(parent: &self.span, seat = %record.seat, cause = ?record.cause, "forfeit");
                self.reporter.add_forfeit(&record);
                if let Some(owner) = &self.owner {
                    owner.metrics.add_forfeit(record.cause);
                }
                Some(Record::Forfeit(record))
            }
        };
        let standings = applied.standings.as_ref().filter(|_| checks_win);
        let outcome = standings.map(|standings| self.referee.counters.outcome(standings));
        let over = outcome.clone().map(|outcome| Record::Over { outcome: Some(outcome) });
        if record.is_some() || over.is_some() {
            self.recorder.write(record.into_iter().chain(over))?;
        }
        Ok(Some(Unpublished { applied, forfeit, outcome }))
    }

    fn publish(&mut self, Unpublished { applied, forfeit, outcome }: Unpublished) {
        let Some(outcome) = outcome else { return self.referee.publish(applied, forfeit, None) };
        let unanswered = self.referee.participants.unanswered();
        self.deciding_forfeit = forfeit;
        self.referee.publish(applied, forfeit, None);
        self.end(End::Decided(outcome), unanswered);
    }

    fn set_timer(&mut self, context: &mut Context<Self>) {
        let Referee { participants, counters, .. } = &self.referee;
        let deadline = match self.phase {
            Phase::Filling { expires } => expires,
            Phase::Playing if !participants.has_deadlines => self.pacer.deadline(),
            Phase::Playing => {
                let forfeit = self.watchdog.next(participants, counters.playing());
                forfeit.map(|(at, _)| at).into_iter().chain(self.pacer.deadline()).min()
            }
            Phase::Ended(_) => None,
        };
        if let Some(deadline) = deadline {
            self.timer.set(deadline, context, Self::on_timer);
        }
    }

    fn on_timer(&mut self, context: &mut Context<Self>) {
        let now = Instant::now();
        let Referee { participants, counters, .. } = &self.referee;
        self.watchdog.on_timer(now, self.timer.clear(now), participants, counters.playing());
        self.pacer.on_timer(now);
        match self.phase {
            Phase::Filling { expires: Some(expires) } if expires <= now => {
                if counters.is_zero() {
                    self.recorder.discard();
                }
                self.end(End::Expired, Seats::NONE);
            }
            // The command in flight may be the very answer that a clock waits for.
            Phase::Playing if !self.is_waiting => {
                if let Some(record) = self.watchdog.overdue(participants, counters.playing(), now) {
                    self.referee.forfeit(record);
                }
            }
            _ => {}
        }
        self.advance(context);
    }

    /// Whom a joining player becomes, or why it cannot.
    fn admit(&mut self, kind: JoinKind) -> Result<Viewer, LeaveReason> {
        let participants = &mut self.referee.participants;
        Ok(match kind {
            JoinKind::Assigned(seat) => Viewer::Seat(seat),
            JoinKind::Rejoin(token) => {
                Viewer::Seat(participants.seat_held_by(token).ok_or(LeaveReason::BadToken)?)
            }
            JoinKind::FreeSeat { seat, name, token } => {
                if matches!(self.phase, Phase::Filling { .. }) {
                    let name = participants.fill(seat, name, token);
                    self.write_seat(seat);
                    self.notify_owner(|id| MatchEvent::SeatFilled(id, seat, name));
                }
                Viewer::Seat(seat)
            }
            JoinKind::Watch => Viewer::Spectator,
        })
    }

    /// Starts the session of a player that was admitted as `viewer`.
    fn seat(&mut self, join: JoinMatch, viewer: Viewer, context: &mut Context<Self>) {
        let JoinMatch { player, subscription, .. } = join;
        if let Phase::Ended(end) = &self.phase
            && let Some(reason) = end.leave_reason()
        {
            return player.do_send(ToPlayer::Removed(reason));
        }
        tracing::debug!(parent: &self.span, ?viewer, "joined");
        let participants = &mut self.referee.participants;
        let newcomer = participants.new_session(player, subscription);
        let session = newcomer.session;
        let coordinator = CoordinatorHandle::new(session, context.address().recipient())
            .wanting_output(self.recorder.has_journal() || participants.shows_output());
        newcomer.send(ToPlayer::Seated(Seated {
            id: self.id.clone(),
            options: self.options.clone(),
            viewer,
            names: participants.names(),
            coordinator,
        }));
        if let Some(replaced) = participants.join(newcomer, viewer) {
            replaced.send(ToPlayer::Removed(LeaveReason::Replaced));
        }
        if !matches!(self.phase, Phase::Filling { .. }) {
            self.referee.resync(session);
        }
    }

    /// Ends a session, and returns it.
    fn leave(&mut self, viewer: Viewer, session: SessionId) -> Option<Participant> {
        tracing::debug!(parent: &self.span, ?viewer, "left");
        let participant = self.referee.participants.leave(viewer, session);
        if let Some(seat) = viewer.seat().filter(|_| self.is_unplayed()) {
            self.referee.participants[seat].vacate();
            self.write_seat(seat);
            self.notify_owner(|id| MatchEvent::SeatFreed(id, seat));
        }
        participant
    }

    /// Whether the match has never started, so that a player who leaves frees its seat.
    fn is_unplayed(&self) -> bool {
        matches!(self.phase, Phase::Filling { .. }) && self.referee.counters.is_zero()
    }

    fn write_seat(&mut self, seat: Seat) {
        let record = &self.referee.participants[seat].record;
        if self.seat_log.should_write(record) {
            let written = self.recorder.write([Record::Seat(Box::new(record.clone()))]);
            self.suspend_on_error(written);
        }
    }

    fn on_request(
        &mut self,
        session: SessionId,
        viewer: Viewer,
        request: Request,
        output: Option<Box<AgentOutput>>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        let reject = |why: &str| Rejection::Request(why.into());
        let is_playing = matches!(self.phase, Phase::Playing);
        let has_to_forfeit = self.referee.playing_seat(viewer).is_some() && !self.is_unplayed();
        let participants = &mut self.referee.participants;
        match (request, viewer.seat()) {
            (Request::Act { id, action }, _) => self.referee.submit(viewer, id, action, output)?,
            (Request::Resign, _) if !has_to_forfeit => {
                if let Some(leaver) = self.leave(viewer, session) {
                    leaver.send(ToPlayer::Removed(LeaveReason::Left));
                }
            }
            (Request::Resign | Request::Claim, _) if !is_playing => {
                return Err(reject("the match is not in progress"));
            }
            (Request::Claim, _) => self.referee.claim(viewer).map_err(reject)?,
            (Request::Presence(Presence::Gone), _) => drop(self.leave(viewer, session)),
            (Request::GameFailed(panic), _) => self.fail(&panic, context),
            (Request::HostFailed(why), _) => {
                tracing::error!(parent: &self.span, why, "suspended");
                let written = self.recorder.write([]);
                self.suspend_on_error(written);
                self.end(End::Interrupted(why), Seats::NONE);
            }
            (Request::Pause, _) => self.pacer.is_paused = true,
            (Request::Resume, _) => self.pacer.is_paused = false,
            (_, None) => {}
            (Request::Resign, Some(seat)) => {
                self.referee.forfeit(ForfeitRecord::new(seat, Forfeit::Resigned));
            }
            (Request::Forfeit(cause, explanation), Some(seat)) => {
                self.referee.forfeit(ForfeitRecord { seat, cause, explanation: *explanation });
            }
            (Request::Presence(state), Some(seat)) => {
                participants.set_silent(seat, state == Presence::Silent);
            }
            (Request::UsedHint, Some(seat)) => {
                let written = self.recorder.add_hint(seat);
                self.suspend_on_error(written);
            }
            (Request::HoldClock, Some(seat)) => participants[seat].set_held(true),
            (Request::RunClock, Some(seat)) => participants[seat].set_held(false),
            (Request::SetExplainer(explainer), Some(seat)) => {
                participants[seat].explainer = Some(explainer);
            }
        }
        Ok(())
    }

    fn fail(&mut self, panic: &Panic, context: &mut Context<Self>) {
        tracing::error!(parent: &self.span, %panic, "the game failed");
        let written = self.recorder.write([Record::Over { outcome: None }]);
        self.suspend_on_error(written);
        self.end_after_sync(End::Failed(panic.to_string()), context);
    }

    fn end_after_sync(&mut self, end: End, context: &mut Context<Self>) {
        self.after_sync(context, |this, synced, _| {
            this.suspend_on_error(synced);
            this.end(end, Seats::NONE);
        });
    }

    fn suspend_on_error(&mut self, written: Result<(), JournalError>) {
        if let Err(error) = written {
            tracing::error!(parent: &self.span, %error, "suspended");
            self.end(End::Interrupted(error.to_string()), Seats::NONE);
        }
    }

    /// Only the first end counts.
    fn end(&mut self, end: End, unanswered: Seats) {
        if matches!(self.phase, Phase::Ended(_)) {
            return self.remove_all();
        }
        let actions = self.referee.counters.actions();
        tracing::info!(parent: &self.span, actions, decided = end.outcome().is_some(), "ended");
        let recording = self.recorder.close();
        self.notify_owner(|id| MatchEvent::Ended(id, end.clone()));
        self.phase = Phase::Ended(end.clone());
        self.remove_all();
        self.reporter.send(end, unanswered, recording, &self.referee);
    }

    /// If the match has ended, tells everyone how, and ends their sessions.
    fn remove_all(&mut self) {
        if let Phase::Ended(end) = &self.phase {
            let last_message = end.last_message(self.referee.counters.actions());
            self.referee.participants.remove_all(&last_message);
        }
    }

    fn notify_owner(&self, event: impl FnOnce(MatchId) -> MatchEvent) {
        if let Some(owner) = &self.owner {
            owner.events.do_send(event(self.id.clone()));
        }
    }
}

/// The board's reply to a step that runs on another thread.
struct SlowReply;

impl ActorFuture<Coordinator> for SlowReply {
    type Output = Reply;

    fn poll(
        self: Pin<&mut Self>,
        coordinator: &mut Coordinator,
        _: &mut Context<Coordinator>,
        task: &mut task::Context<'_>,
    ) -> Poll<Reply> {
        coordinator.board.poll_reply(task)
    }
}

impl Actor for Coordinator {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.advance(context);
    }
}

impl Handler<JoinMatch> for Coordinator {
    type Result = ();

    fn handle(&mut self, join: JoinMatch, context: &mut Context<Self>) {
        let viewer = match self.admit(join.kind.clone()) {
            Ok(viewer) => viewer,
            Err(reason) => return join.player.do_send(ToPlayer::Removed(reason)),
        };
        self.after_sync(context, move |this, synced, context| {
            this.suspend_on_error(synced);
            this.seat(join, viewer, context);
        });
        self.advance(context);
    }
}

impl Handler<FromPlayer> for Coordinator {
    type Result = ();

    fn handle(&mut self, message: FromPlayer, context: &mut Context<Self>) {
        let FromPlayer { session, request, output } = message;
        let Some(viewer) = self.referee.participants.viewer_of(session) else { return };
        if let Err(rejection) = self.on_request(session, viewer, request, output, context) {
            self.referee.participants.send(session, ToPlayer::Rejected(rejection));
        }
        self.advance(context);
    }
}

impl Handler<Control> for Coordinator {
    type Result = ();

    fn handle(&mut self, control: Control, context: &mut Context<Self>) {
        let participants = &self.referee.participants;
        let elapsed = participants.seats().filter_map(|seat| {
            Some(Record::Elapsed { seat, ms: participants[seat].ms_to_save()? })
        });
        let written = self.recorder.write(elapsed);
        self.suspend_on_error(written);
        match control {
            Control::Suspend => {
                self.recorder.request_sync();
                self.end_after_sync(End::Suspended, context);
            }
            Control::Close => {
                context.stop();
                self.end(End::Suspended, Seats::NONE);
            }
        }
    }
}

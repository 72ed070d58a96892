//! All that a coordinator decides, apart from its waiting.

use std::time::Duration;

use actix::Recipient;
use tokio::sync::oneshot;
use tokio::time::Instant;
use tracing::Span;

use super::pacer::Pacer;
use super::participants::Participants;
use super::recorder::Recorder;
use super::referee::Referee;
use super::reporter::Reporter;
use super::seat_state::Participant;
use super::setup::MatchSetup;
use super::watchdog::Watchdog;
use crate::erased::AnyOptions;
use crate::journal::{AgentOutput, ForfeitRecord, JournalError, Record};
use crate::model::{Forfeit, Outcome, Presence, Seat, Seats, Viewer};
use crate::runtime::board::{Applied, Board};
use crate::runtime::board_actor::{Apply, Reply};
use crate::runtime::{
    ApplyError, Command, Control, CoordinatorHandle, End, FromPlayer, JoinKind, JoinMatch,
    LeaveReason, MatchEvent, MatchState, Panic, Rejection, Report, Request, Seated, SessionId,
    ToPlayer,
};

pub struct LiveMatch {
    options: AnyOptions,
    is_real_time: bool,
    phase: Phase,
    referee: Referee,
    pacer: Pacer,
    watchdog: Watchdog,
    pub recorder: Recorder,
    reporter: Reporter,
    /// Sent again to whoever returns after the end.
    deciding_forfeit: Option<(Seat, Forfeit)>,
    span: Span,
}

enum Phase {
    Filling { expires: Option<Instant> },
    Playing,
    Ended(End),
}

/// What is in the journal, and what nobody has heard of yet. It must be [confirmed](LiveMatch::confirm)
/// after any sync that is due, and before the match is given anything else.
#[must_use]
pub enum Unconfirmed {
    Step {
        applied: Applied,
        forfeit: Option<(Seat, Forfeit)>,
        /// Present if it decides the match.
        outcome: Option<Outcome>,
    },
    Join(JoinMatch, Viewer, Recipient<FromPlayer>),
    End(End),
}

impl LiveMatch {
    pub fn new(setup: MatchSetup) -> (Self, Board, oneshot::Receiver<Box<Report>>) {
        let MatchSetup { id, state, seats, policy, journal, owner } = setup;
        let MatchState { spec, options, counters, board } = state;
        let participants = Participants::new(seats, policy.absence);
        let expires = policy.fill_timeout.map(|time| Instant::now() + time);
        let span = tracing::info_span!(parent: None, "match", %id, game = spec.name);
        let (reporter, report) = Reporter::new(id, owner);
        let live = Self {
            options,
            is_real_time: spec.is_real_time(),
            phase: Phase::Filling { expires },
            referee: Referee::new(participants, counters, spec.is_real_time(), &policy),
            pacer: Pacer::new(spec.tick, &policy),
            watchdog: Watchdog::default(),
            recorder: Recorder::new(journal),
            reporter,
            deciding_forfeit: None,
            span,
        };
        (live, board, report)
    }

    /// What the board is to do next, if anything.
    pub fn next_step(&mut self) -> Option<Apply> {
        let is_lockstep = self.pacer.is_lockstep();
        self.referee.participants.set_timed(is_lockstep && !self.pacer.is_paused);
        let command = self.next_command(is_lockstep)?;
        Some(Apply { viewers: self.referee.viewers_of(&command), command })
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

    pub fn on_board_reply(&mut self, (command, result): Reply) -> Option<Unconfirmed> {
        match (result, command) {
            (Ok(applied), Command::Resync(session)) => {
                self.referee.publish(applied, self.deciding_forfeit, Some(session));
                self.remove_all();
            }
            (Ok(applied), command) => match self.record(command, applied) {
                Ok(step) => return step,
                Err(error) => self.suspend_on_error(Err(error)),
            },
            (Err(ApplyError::Panic(panic)), _) => return Some(self.fail(&panic)),
            (Err(ApplyError::Illegal(why)), Command::Act(seat, action)) => {
                self.referee.on_illegal(seat, &action, &why);
            }
            (Err(ApplyError::Outdated(why)), Command::Act(seat, _)) => {
                self.referee.on_outdated(seat, &why);
            }
            (Err(_), _) => unreachable!("the board rejects only actions"),
        }
        None
    }

    /// Runs the win check, and writes the step. None if there is nothing new to tell of it.
    fn record(
        &mut self,
        command: Command,
        applied: Applied,
    ) -> Result<Option<Unconfirmed>, JournalError> {
        let out = self.referee.on_applied(&command, applied.eliminated);
        for seat in out.iter().filter(|_| applied.standings.is_none()) {
            self.reporter.notify_owner(|id| MatchEvent::SeatOut(id, seat));
        }
        let (forfeit, is_watched) = (command.forfeit(), self.referee.participants.is_watched());
        // At the start, a crash may have come between the deciding action and the `over` line.
        let checks_win = applied.step.ends_turn
            || applied.to_act.is_empty()
            || matches!(command, Command::Start);
        let record = match command {
            Command::Resync(_) => return Ok(None),
            Command::Start => {
                self.recorder.add_start(&self.referee.participants)?;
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
                self.reporter.add_action();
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
                Some(Record::Forfeit(record))
            }
        };
        let standings = applied.standings.as_ref().filter(|_| checks_win);
        let outcome = standings.map(|standings| self.referee.counters.outcome(standings));
        let over = outcome.clone().map(|outcome| Record::Over { outcome: Some(outcome) });
        if record.is_some() || over.is_some() {
            self.recorder.write(record.into_iter().chain(over))?;
        }
        Ok(Some(Unconfirmed::Step { applied, forfeit, outcome }))
    }

    /// Tells the players, or suspends the match if the sync has failed.
    pub fn confirm(&mut self, unconfirmed: Unconfirmed, synced: Result<(), JournalError>) {
        let is_saved = synced.is_ok();
        self.suspend_on_error(synced);
        match unconfirmed {
            Unconfirmed::Step { .. } if !is_saved => {}
            Unconfirmed::Step { applied, forfeit, outcome: None } => {
                self.referee.publish(applied, forfeit, None);
            }
            Unconfirmed::Step { applied, forfeit, outcome: Some(outcome) } => {
                let unanswered = self.referee.participants.unanswered();
                self.deciding_forfeit = forfeit;
                self.referee.publish(applied, forfeit, None);
                self.end(End::Decided(outcome), unanswered);
            }
            Unconfirmed::Join(join, viewer, coordinator) => self.seat(join, viewer, coordinator),
            Unconfirmed::End(end) => self.end(end, Seats::NONE),
        }
    }

    /// When [`on_timer`](Self::on_timer) must be called.
    pub fn deadline(&self) -> Option<Instant> {
        let Referee { participants, counters, .. } = &self.referee;
        match self.phase {
            Phase::Filling { expires } => expires,
            Phase::Playing if !participants.has_deadlines => self.pacer.deadline(),
            Phase::Playing => {
                let forfeit = self.watchdog.next(participants, counters.playing());
                forfeit.map(|(at, _)| at).into_iter().chain(self.pacer.deadline()).min()
            }
            Phase::Ended(_) => None,
        }
    }

    pub fn on_timer(&mut self, now: Instant, lateness: Duration) {
        let Referee { participants, counters, .. } = &self.referee;
        self.watchdog.on_timer(now, lateness, participants, counters.playing());
        self.pacer.on_timer(now);
        match self.phase {
            Phase::Filling { expires: Some(expires) } if expires <= now => {
                if counters.is_zero() {
                    self.recorder.discard();
                }
                self.end(End::Expired, Seats::NONE);
            }
            Phase::Playing => {
                if let Some(record) = self.watchdog.overdue(participants, counters.playing(), now) {
                    self.referee.forfeit(record);
                }
            }
            _ => {}
        }
    }

    pub fn on_join(
        &mut self,
        join: JoinMatch,
        coordinator: Recipient<FromPlayer>,
    ) -> Option<Unconfirmed> {
        match self.admit(join.kind.clone()) {
            Ok(viewer) => return Some(Unconfirmed::Join(join, viewer, coordinator)),
            Err(reason) => join.player.do_send(ToPlayer::Removed(reason)),
        }
        None
    }

    pub fn on_player(&mut self, message: FromPlayer) -> Option<Unconfirmed> {
        let FromPlayer { session, request, output } = message;
        let viewer = self.referee.participants.viewer_of(session)?;
        self.on_request(session, viewer, request, output).unwrap_or_else(|rejection| {
            self.referee.participants.send(session, ToPlayer::Rejected(rejection));
            None
        })
    }

    pub fn on_control(&mut self, control: &Control) -> Option<Unconfirmed> {
        let written = self.recorder.add_elapsed(&self.referee.participants);
        self.suspend_on_error(written);
        match control {
            Control::Suspend => {
                self.recorder.request_sync();
                return Some(Unconfirmed::End(End::Suspended));
            }
            Control::Close => self.end(End::Suspended, Seats::NONE),
        }
        None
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
                    self.reporter.notify_owner(|id| MatchEvent::SeatFilled(id, seat, name));
                }
                Viewer::Seat(seat)
            }
            JoinKind::Watch => Viewer::Spectator,
        })
    }

    /// Starts the session of a player that was admitted as `viewer`.
    fn seat(&mut self, join: JoinMatch, viewer: Viewer, coordinator: Recipient<FromPlayer>) {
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
        let coordinator = CoordinatorHandle::new(session, coordinator)
            .wanting_output(self.recorder.has_journal() || participants.shows_output());
        newcomer.send(ToPlayer::Seated(Seated {
            id: self.reporter.id.clone(),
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
            self.reporter.notify_owner(|id| MatchEvent::SeatFreed(id, seat));
        }
        participant
    }

    /// Whether the match has never started, so that a player who leaves frees its seat.
    fn is_unplayed(&self) -> bool {
        matches!(self.phase, Phase::Filling { .. }) && self.referee.counters.is_zero()
    }

    fn write_seat(&mut self, seat: Seat) {
        let written = self.recorder.add_seat(&self.referee.participants[seat].record);
        self.suspend_on_error(written);
    }

    fn on_request(
        &mut self,
        session: SessionId,
        viewer: Viewer,
        request: Request,
        output: Option<Box<AgentOutput>>,
    ) -> Result<Option<Unconfirmed>, Rejection> {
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
            (Request::GameFailed(panic), _) => return Ok(Some(self.fail(&panic))),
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
        Ok(None)
    }

    fn fail(&mut self, panic: &Panic) -> Unconfirmed {
        tracing::error!(parent: &self.span, %panic, "the game failed");
        let written = self.recorder.write([Record::Over { outcome: None }]);
        self.suspend_on_error(written);
        Unconfirmed::End(End::Failed(panic.to_string()))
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
        self.reporter.notify_owner(|id| MatchEvent::Ended(id, end.clone()));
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
}

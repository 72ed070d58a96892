//! The actor that runs one match: it picks the next command, has the board apply it, runs the win
//! check, writes the journal, waits for any sync, and only then publishes.

mod clock;
mod live_match;
mod pacer;
mod participants;
mod pending_output;
mod prompt;
mod recorder;
mod referee;
mod reporter;
mod seat_log;
mod seat_state;
mod setup;
mod watchdog;

use std::pin::Pin;
use std::task::{self, Poll, Waker};

use actix::{
    Actor, ActorContext, ActorFuture, ActorFutureExt, AsyncContext, Context, Handler, Recipient,
    WrapFuture,
};
use live_match::{LiveMatch, Unconfirmed};
pub use setup::MatchSetup;
use tokio::time::Instant;

use super::board_actor::{BoardHandle, Reply};
use super::{Control, FromPlayer, JoinMatch, MatchHandle, Timer};

/// After this many commands in a row, the other actors of the thread get a turn.
const COMMANDS_PER_TURN: usize = 32;

/// It has one command in flight, at its board or at the disk, and everything else waits in its
/// mailbox meanwhile.
pub struct Coordinator {
    live: LiveMatch,
    board: BoardHandle,
    timer: Timer,
    is_waiting: bool,
}

impl Coordinator {
    /// Starts the coordinator and its board on this thread. Play begins once every seat is filled.
    pub fn launch(setup: MatchSetup) -> (MatchHandle, Recipient<JoinMatch>) {
        let offload = setup.owner.as_ref().map(|owner| owner.offload.clone());
        let (live, board, report) = LiveMatch::new(setup);
        let board = BoardHandle::start(board, offload);
        let coordinator = Self { live, board, timer: Timer::default(), is_waiting: false }.start();
        (MatchHandle::new(coordinator.clone().recipient(), report), coordinator.recipient())
    }

    /// Sends the board commands while there are any, and then waits for the next deadline.
    fn advance(&mut self, context: &mut Context<Self>) {
        for _ in 0..COMMANDS_PER_TURN {
            if self.is_waiting {
                return;
            }
            let Some(step) = self.live.next_step() else { return self.set_timer(context) };
            self.board.send(step);
            match self.board.poll_reply(&mut task::Context::from_waker(Waker::noop())) {
                Poll::Ready(reply) => self.on_board_reply(reply, context),
                Poll::Pending => self.wait_for(SlowReply, context, Self::on_board_reply),
            }
        }
        if !self.is_waiting {
            self.wait_for(tokio::task::yield_now().into_actor(self), context, |_, (), _| {});
        }
    }

    fn on_board_reply(&mut self, reply: Reply, context: &mut Context<Self>) {
        let unconfirmed = self.live.on_board_reply(reply);
        self.confirm(unconfirmed, context);
    }

    /// Confirms it once the journal is as durable as it must be, which is usually at once.
    fn confirm(&mut self, unconfirmed: Option<Unconfirmed>, context: &mut Context<Self>) {
        let Some(unconfirmed) = unconfirmed else { return };
        let Some(sync) = self.live.recorder.start_sync() else {
            return self.live.confirm(unconfirmed, Ok(()));
        };
        self.wait_for(sync.into_actor(self), context, |this, synced, _| {
            let synced = this.live.recorder.on_synced(synced);
            this.live.confirm(unconfirmed, synced);
        });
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

    fn set_timer(&mut self, context: &mut Context<Self>) {
        if let Some(deadline) = self.live.deadline() {
            self.timer.set(deadline, context, Self::on_timer);
        }
    }

    fn on_timer(&mut self, context: &mut Context<Self>) {
        let now = Instant::now();
        let lateness = self.timer.clear(now);
        // Actix polls timers once more after a wait has begun. The timer is set again at its end.
        if !self.is_waiting {
            self.live.on_timer(now, lateness);
            self.advance(context);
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
        let unconfirmed = self.live.on_join(join, context.address().recipient());
        self.confirm(unconfirmed, context);
        self.advance(context);
    }
}

impl Handler<FromPlayer> for Coordinator {
    type Result = ();

    fn handle(&mut self, message: FromPlayer, context: &mut Context<Self>) {
        let unconfirmed = self.live.on_player(message);
        self.confirm(unconfirmed, context);
        self.advance(context);
    }
}

impl Handler<Control> for Coordinator {
    type Result = ();

    fn handle(&mut self, control: Control, context: &mut Context<Self>) {
        let unconfirmed = self.live.on_control(&control);
        self.confirm(unconfirmed, context);
        if matches!(control, Control::Close) {
            context.stop();
        }
    }
}

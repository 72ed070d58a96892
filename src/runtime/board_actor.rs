use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{self, Poll};

use actix::dev::ContextFut;
use actix::{Actor, ActorFutureExt, Addr, AsyncContext, Context, Handler, Message, WrapFuture};
use tokio::sync::oneshot;

use super::board::{Applied, Board};
use super::{ApplyError, Command, Offload, Viewers};

#[derive(Message)]
#[rtype(result = "()")]
pub struct Apply {
    pub command: Command,
    pub viewers: Viewers,
}

/// It gives the command back, so that its action is never copied.
pub type Reply = (Command, Result<Applied, ApplyError>);

/// The actor of a live match's board. It runs in its coordinator's task, since the two never have
/// work at the same time, and a task of its own would cost each move two wake-ups.
pub struct BoardHandle {
    address: Addr<BoardActor>,
    actor: ContextFut<BoardActor, Context<BoardActor>>,
    reply: Rc<Cell<Option<Reply>>>,
}

struct BoardActor {
    board: Board,
    offload: Option<Offload>,
    reply: Rc<Cell<Option<Reply>>>,
}

impl BoardHandle {
    /// Without `offload`, slow steps run on this thread too.
    pub fn start(board: Board, offload: Option<Offload>) -> Self {
        let (context, reply) = (Context::new(), Rc::default());
        let address = context.address();
        let actor = context.into_future(BoardActor { board, offload, reply: Rc::clone(&reply) });
        Self { address, actor, reply }
    }

    /// The reply to the last command must have been taken.
    pub fn send(&self, apply: Apply) {
        self.address.do_send(apply);
    }

    /// Runs the actor. Unless the step is slow, the first call has the reply.
    pub fn poll_reply(&mut self, task: &mut task::Context<'_>) -> Poll<Reply> {
        let _never_stops = Pin::new(&mut self.actor).poll(task);
        self.reply.take().map_or(Poll::Pending, Poll::Ready)
    }
}

impl Apply {
    fn run(self, board: &mut Board) -> Reply {
        let result = board.apply(&self.command, self.viewers);
        (self.command, result)
    }
}

impl Actor for BoardActor {
    type Context = Context<Self>;
}

impl Handler<Apply> for BoardActor {
    type Result = ();

    fn handle(&mut self, apply: Apply, context: &mut Context<Self>) {
        let copy = self.offload.as_ref().and_then(|it| Some((it, self.board.copy_if_slow()?)));
        let Some((offload, mut board)) = copy else {
            return self.reply.set(Some(apply.run(&mut self.board)));
        };
        let (sender, done) = oneshot::channel();
        offload(Box::new(move || {
            let reply = apply.run(&mut board);
            sender.send((board, reply)).ok();
        }));
        context.wait(done.into_actor(self).map(|done, this, _| {
            // The work is dropped only when the whole server stops.
            if let Ok((board, reply)) = done {
                this.board = board;
                this.reply.set(Some(reply));
            }
        }));
    }
}

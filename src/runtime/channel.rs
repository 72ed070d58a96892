use actix::{Actor, Context, Handler, Message, Recipient};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// An actor address whose messages are read from a channel, for async code that is no actor.
pub fn channel<M: Message<Result = ()> + Send + 'static>() -> (Recipient<M>, UnboundedReceiver<M>) {
    let (sender, receiver) = unbounded_channel();
    (Forward(sender).start().recipient(), receiver)
}

struct Forward<M>(UnboundedSender<M>);

impl<M: 'static> Actor for Forward<M> {
    type Context = Context<Self>;
}

impl<M: Message<Result = ()> + 'static> Handler<M> for Forward<M> {
    type Result = ();

    fn handle(&mut self, message: M, _: &mut Context<Self>) {
        self.0.send(message).ok();
    }
}

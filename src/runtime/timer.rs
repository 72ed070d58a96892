use std::time::Duration;

use actix::{Actor, ActorFutureExt, AsyncContext, Context, SpawnHandle, fut};
use tokio::time::Instant;

use crate::alarm::Alarm;

/// An actor's one timer. It is re-armed only for an earlier deadline, since most deadlines are met
/// and move later. So it may fire early, and its owner then sets it again.
#[derive(Default)]
pub struct Timer(Option<(Instant, SpawnHandle)>);

impl Timer {
    /// Makes sure that `on_fire` is called by `deadline`. It must call [`clear`](Self::clear).
    pub fn set<A: Actor<Context = Context<A>>>(
        &mut self,
        deadline: Instant,
        context: &mut Context<A>,
        on_fire: fn(&mut A, &mut Context<A>),
    ) {
        match self.0 {
            Some((armed, _)) if armed <= deadline => return,
            Some((_, timer)) => drop(context.cancel_future(timer)),
            None => {}
        }
        let alarm = fut::wrap_future(Alarm::new(deadline));
        let fired = alarm.map(move |(), actor, context| on_fire(actor, context));
        self.0 = Some((deadline, context.spawn(fired)));
    }

    /// Returns how late it has fired.
    pub fn clear(&mut self, now: Instant) -> Duration {
        self.0.take().map_or(Duration::ZERO, |(armed, _)| now - armed)
    }
}

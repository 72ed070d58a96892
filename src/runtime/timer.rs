use std::time::Duration;

use actix::{Actor, AsyncContext, Context, SpawnHandle};
use tokio::time::Instant;

/// An actor's one timer. It is re-armed only for an earlier deadline, since most deadlines are
/// met and move later; so it may ring early, and its owner then sets it again.
#[derive(Default)]
pub struct Timer(Option<(Instant, SpawnHandle)>);

impl Timer {
    /// Makes sure that `ring` is called by `deadline`. `ring` must call [`clear`](Self::clear).
    pub fn ring_by<A: Actor<Context = Context<A>>>(
        &mut self,
        deadline: Instant,
        context: &mut Context<A>,
        ring: fn(&mut A, &mut Context<A>),
    ) {
        match self.0 {
            Some((armed, _)) if armed <= deadline => return,
            Some((_, timer)) => drop(context.cancel_future(timer)),
            None => {}
        }
        self.0 = Some((deadline, context.run_later(deadline - Instant::now(), ring)));
    }

    /// Returns how late it has rung.
    pub fn clear(&mut self, now: Instant) -> Duration {
        self.0.take().map_or(Duration::ZERO, |(armed, _)| now - armed)
    }
}
